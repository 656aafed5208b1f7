// Measures replays, coverage and costs on a tiled product of 512 x 512, against the targets in
// docs/performance.md. Exit status 1: a target was missed.

#include "core/base/error.h"
#include "core/program/inspection.h"
#include "core/program/program.h"
#include "core/replay/block_cursor.h"
#include "core/replay/cell_parser.h"
#include "core/replay/why_tree.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <fmt/core.h>

namespace strideview {
namespace {

constexpr std::size_t rounds = 5;

double medianOf(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

template <class Work>
double secondsOf(const Work& work) {
    std::vector<double> samples;
    for (std::size_t round = 0; round < rounds; ++round) {
        QElapsedTimer clock;
        clock.start();
        work();
        samples.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e9);
    }
    return medianOf(samples);
}

ProgramRequest productOn(unsigned workers) {
    const QString path = QCoreApplication::applicationDirPath() + "/test-data/benchmark/product.cu";
    ProgramRequest request{path, readSource(path), {"512"}, QByteArray()};
    request.limits.workers = workers;
    return request;
}

/// The program prints the wall time of its own main(), which is nearly all the launch's.
double runSeconds(const ProgramResult& result) {
    if (result.exitStatus != 0) {
        throw Error("the product has not finished: " + result.ending);
    }
    return std::stod(result.output);
}

Launch launchIn(const ProgramResult& result) {
    return result.trace->step(result.trace->launchSteps().at(0)).launch.value();
}

class Benchmark {
public:
    /// Returns whether every target was met.
    bool run() {
        overheads();
        replays("Tiled product of 512 x 512", productOn(0), 0.3);
        // With an atomic, a block may depend on any earlier one, so they all have to run again.
        ProgramRequest dependent = productOn(0);
        dependent.text.replace("c[row * n + column] = sum;",
                               "atomicExch(&c[row * n + column], sum);");
        replays("The same where earlier blocks may matter", dependent, std::nullopt);
        return !m_missed;
    }

private:
    void print(const std::string& figure, double value, const char* unit,
               std::optional<double> target = {}) {
        const bool met = !target || value <= *target;
        m_missed = m_missed || !met;
        fmt::print("{:<62}{:>9.2f} {:<4}{}{}\n", figure, value, unit,
                   target ? fmt::format("at most {}", *target) : "", met ? "" : "  MISSED");
        std::fflush(stdout);
    }

    void overheads() {
        // Under this limit there is no memory to spare, so no coverage is counted.
        std::array requests{productOn(1), productOn(1), productOn(1), productOn(1)};
        requests[0].limits.memoryBytes = std::size_t{128} << 20;
        requests[2].costs = CostCounting::All;
        requests[3].replays = true;
        std::array<std::vector<double>, 4> samples;
        for (std::size_t round = 0; round < rounds; ++round) {
            for (std::size_t kind = 0; kind < requests.size(); ++kind) {
                const ProgramResult result = runProgram(requests.at(kind));
                samples.at(kind).push_back(runSeconds(result));
                if (launchIn(result).coverage.has_value() != (kind != 0)) {
                    throw Error("the runs with and without coverage are not what they should be");
                }
            }
        }
        print("Tiled product of 512 x 512 on one core", medianOf(samples[1]), "s");
        print("  against the same without coverage", medianOf(samples[1]) / medianOf(samples[0]),
              "x", 1.2);
        print("  with costs, against without", medianOf(samples[2]) / medianOf(samples[1]), "x", 3);
        print("  kept for replays, against not", medianOf(samples[3]) / medianOf(samples[1]), "x");
    }

    void replays(const std::string& title, ProgramRequest request,
                 std::optional<double> mostSeconds) {
        request.replays = true;
        ProgramResult result;
        std::vector<double> runs;
        for (std::size_t round = 0; round < rounds; ++round) {
            result = runProgram(request);
            runs.push_back(runSeconds(result));
        }
        const std::size_t step = result.trace->launchSteps().at(0);
        const std::uint64_t lastBlock = launchIn(result).gridBlocks() - 1;
        // Each round has a new Inspection, which remembers no answer.
        const double opening = secondsOf([&] {
            const BlockCursor cursor(
                Inspection(result.trace, result.replayer).block(step, lastBlock));
        });
        const double answering = secondsOf([&] {
            const Cell last = parseCell(*result.trace, "dc[262143]");
            WhyTree tree(result.trace, Inspection(result.trace, result.replayer).why(last, {}));
            tree.children(tree.children(WhyTree::root).at(0));
        });
        print(title + ", on all cores", medianOf(runs), "s");
        for (const auto& [what, seconds] :
             {std::pair("  the last block opens", opening),
              std::pair("  Why answers for the last cell", answering)}) {
            print(what, seconds, "s", mostSeconds);
            print("    against the run", seconds / medianOf(runs), "x", 1.5);
        }
    }

    bool m_missed = false;
};

} // namespace
} // namespace strideview

int main(int count, char** arguments) {
    const QCoreApplication application(count, arguments);
    try {
        return strideview::Benchmark().run() ? 0 : 1;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
}
