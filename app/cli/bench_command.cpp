#include "app/bench/bench.h"
#include "app/bench/bench_json.h"
#include "app/bench/bench_text.h"
#include "app/bench/targets/target_text.h"
#include "app/cli/commands.h"
#include "app/cli/display.h"
#include "app/cli/reporting.h"
#include "app/cli/terminal.h"
#include "app/jobs/load_job.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/output_file.h"

#include <QDir>
#include <QFileInfo>
#include <fmt/core.h>

namespace strideview {
namespace {

void requireFittingOptions(const Options& options) {
    const ReadOptions& reading = options.reading;
    if (options.input.empty() && (!reading.variable.empty() || reading.sliceAxis ||
                                  reading.ragged || reading.raw || !reading.index.empty())) {
        throw Error("--variable, --index, --slice-axis, --ragged and --raw say how to read a "
                    "MATRIX, and none is given");
    }
    if (options.angle && options.benchKernel.value_or(Kernel::Rotate) != Kernel::Rotate) {
        throw Error(fmt::format("--angle is for rotate, not for {}", nameOf(*options.benchKernel)));
    }
    if (options.repeats > mostRepeats) {
        throw Error(fmt::format("--repeats is at most {}", grouped(mostRepeats)));
    }
    if (options.onlyTargets && wantsCsv(options)) {
        throw Error("a CSV file holds the layouts only: write --targets to a .json file");
    }
    if (options.interop && !hasDisplay()) {
        throw Error("--interop needs a display, and DISPLAY is not set");
    }
}

bool wantsTargets(const Options& options) {
    return options.input.empty() && options.sizes.empty() && options.candidates.empty() &&
           !options.benchKernel && !options.angle && !options.type;
}

BenchRequest benchRequestOf(const Options& options) {
    BenchRequest request{.sizes = options.sizes,
                         .kernel = options.benchKernel,
                         .candidates = options.candidates,
                         .repeats = options.repeats};
    request.type = options.type.value_or(request.type);
    request.angle = options.angle.value_or(request.angle);
    if (options.angle) {
        request.kernel = Kernel::Rotate;
    }
    return request;
}

/// Adds each figure to `result` as it comes, so that Ctrl+C does not lose it.
void measure(const BenchRequest& request, const Backend& backend, const Progress& progress,
             BenchReport& result) {
    const auto keep = [&result, before = result](const BenchReport& report) {
        result = before;
        result.sizes.insert(result.sizes.end(), report.sizes.begin(), report.sizes.end());
        result.notes.insert(result.notes.end(), report.notes.begin(), report.notes.end());
    };
    keep(runBench(request, backend, progress, keep));
}

void measureFile(const Options& options, const Backend& backend, const Progress& progress,
                 BenchReport& result) {
    const QString path = pathOf(options.input);
    LoadedMatrix loaded = loadMatrix(path, options.type, progress.part(0, 0.1), options.reading);
    BenchRequest request = benchRequestOf(options);
    request.matrix = std::make_shared<const Matrix>(std::move(loaded.matrix));
    request.name = QFileInfo(QDir::cleanPath(path)).fileName().toStdString();
    if (!options.reading.variable.empty()) {
        request.name += ":" + options.reading.variable;
    }
    result.notes = loaded.notes;
    measure(request, backend, progress.part(0.1, 1), result);
}

/// The sizes that the docs quote: one that fits a GPU's cache, one that does not, and a stack.
void measureUsualSizes(const Options& options, const Backend& backend, const Progress& progress,
                       BenchReport& result) {
    BenchRequest matrices = benchRequestOf(options);
    BenchRequest stack = matrices;
    matrices.sizes = {Shape::matrix(1026, 1026), Shape::matrix(8194, 8194)};
    if (matrices.candidates.empty()) {
        matrices.candidates = {
            {Layout::Flat}, {Layout::Pitched}, {Layout::Jagged}, {Layout::JaggedSlab}};
    }
    stack.sizes = {Shape::stack(3000, 32, 32)};
    measure(matrices, backend, progress.part(0, 0.85), result);
    measure(stack, backend, progress.part(0.85, 1), result);
}

bool isUnfinished(const SizeResult& size) {
    return std::ranges::any_of(size.candidates, [](const CandidateResult& one) {
        return one.skipped.empty() && !one.time(Phase::Total);
    });
}

bool hasAFigure(const BenchReport& result) {
    return std::ranges::any_of(result.sizes, [](const SizeResult& size) {
        return std::ranges::any_of(size.candidates, &std::string::empty, &CandidateResult::skipped);
    });
}

void measureLayouts(const Options& options, const Backend& backend, const Progress& progress,
                    BenchReport& result) {
    if (!options.input.empty()) {
        measureFile(options, backend, progress, result);
    } else if (!options.sizes.empty()) {
        measure(benchRequestOf(options), backend, progress, result);
    } else {
        measureUsualSizes(options, backend, progress, result);
    }
    if (!hasAFigure(result)) {
        throw Error("nothing can be measured: " + result.sizes[0].candidates[0].skipped);
    }
}

/// All that one command has measured.
struct Figures {
    BenchReport layouts;
    std::vector<Target> targets{};

    [[nodiscard]] Json json() const {
        Json all = jsonOf(layouts);
        if (!targets.empty()) {
            all["targets"] = jsonOf(targets);
        }
        return all;
    }

    void print(const Options& options) const {
        std::string text = tablesOf(layouts);
        if (!targets.empty()) {
            text += "\n" + tableOf(targets, TargetRequest().shape);
        }
        text.pop_back(); // report() ends the last line
        report(options, json(), text, layouts.notes);
    }
};

} // namespace

void benchLayouts(const Options& options) {
    // All that can be refused quickly is, before anything is measured.
    requireFittingOptions(options);
    TerminalProgress terminal("Measuring");
    std::optional<OutputFile> output;
    if (!options.output.empty()) {
        output.emplace(csvOrOtherOutput(options, ".json"));
    }
    const Backend backend = Backend::open(options.device);
    const auto application = options.interop ? makeWindowlessApplication() : nullptr;

    Figures figures{{backend.device->info()}};
    const double layoutsShare = options.onlyTargets ? 0 : wantsTargets(options) ? 0.85 : 1;
    try {
        if (!options.onlyTargets) {
            measureLayouts(options, backend, terminal.progress().part(0, layoutsShare),
                           figures.layouts);
        }
        if (wantsTargets(options)) {
            figures.targets =
                measureTargets({.repeats = options.repeats, .interop = options.interop}, backend,
                               terminal.progress().part(layoutsShare, 1));
        }
        if (output) {
            const std::string contents =
                wantsCsv(options) ? csvOf(figures.layouts) : jsonTextOf(figures.json());
            output->write(std::as_bytes(std::span(contents)));
            output->commit();
        }
    } catch (const std::exception&) {
        // Neither Ctrl+C nor a full disk loses the sizes that are finished.
        std::erase_if(figures.layouts.sizes, isUnfinished);
        if (hasAFigure(figures.layouts) || !figures.targets.empty()) {
            terminal.clear();
            figures.print(options);
        }
        throw;
    }
    terminal.clear();
    figures.print(options);
}

} // namespace strideview
