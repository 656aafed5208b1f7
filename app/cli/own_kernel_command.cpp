// `run` with a user's own kernel.

#include "app/cli/commands.h"
#include "app/cli/diff_command.h"
#include "app/cli/finding_report.h"
#include "app/cli/kernel_command.h"
#include "app/cli/program_command.h"
#include "app/cli/standard_streams.h"
#include "app/cli/terminal.h"
#include "app/jobs/trace_jobs.h"
#include "core/base/text.h"
#include "core/formats/npy.h"
#include "core/formats/output_file.h"
#include "core/formats/text/csv_writer.h"

#include <fmt/format.h>

namespace strideview {
namespace {

[[noreturn]] void askForValues(const Binding& binding) {
    std::string text = binding.entry + " cannot run yet:";
    for (const BindingField& field : binding.fields) {
        if (!field.problem.empty()) {
            text += fmt::format("\n  {}{}{}: {}", field.declared, field.declared.empty() ? "" : " ",
                                field.name, field.problem);
            text += field.guessed && !field.option.empty() ? "\n      add " + field.option : "";
        }
    }
    throw Error(text);
}

/// All that one command has done.
struct KernelOutcome {
    std::vector<std::string> notes{};
    Binding binding{};
    LaunchReport launch{};
    std::size_t iterations = 0;
    std::optional<DiffReport> difference{};
};

Json sizesJson(const std::array<Quantity, 3>& sizes) {
    return {sizes[0].size(), sizes[1].size(), sizes[2].size()};
}

Json bindingJson(const Binding& binding) {
    const LaunchPlan& plan = *binding.plan;
    Json json{{"layout", nameOf(binding.layout)},
              {"kernel", binding.entry},
              {"arguments", Json::array()}};
    for (const BindingField& field : std::span(binding.fields).first(binding.parameterCount)) {
        json["arguments"].push_back({{"name", field.name},
                                     {"type", field.declared},
                                     {"value", field.value},
                                     {"guessed", field.guessed},
                                     {"meaning", field.meaning}});
    }
    const BoundArray& result = plan.resultArray();
    json["grid"] = plan.entry.onHost ? Json() : sizesJson(plan.grid);
    json["block"] = plan.entry.onHost ? Json() : sizesJson(plan.block);
    json["shared"] = plan.entry.onHost ? Json() : Json(plan.sharedBytes.size());
    json["result"] = result.name();
    json["pitch"] =
        isPitched(result.layout) ? Json(roundUp(result.rowBytes(), deviceAlignment)) : Json();
    return json;
}

Json outcomeJson(const KernelOutcome& outcome, const DeviceInfo& device) {
    const ProgramResult& program = outcome.launch.program;
    Json json{{"device", device.simulated ? "simulated" : "gpu"}, {"device_name", device.name}};
    if (outcome.binding.plan) {
        json.update(bindingJson(outcome.binding));
    }
    json["iterations"] = outcome.iterations;
    json["steps"] = program.trace ? program.trace->stepCount() : 0;
    json["outcome"] = nameOf(program.outcome);
    json["ending"] = program.ending.empty() ? Json() : Json(program.ending);
    json["stdout"] = program.output;
    json["milliseconds"] =
        outcome.launch.milliseconds ? Json(*outcome.launch.milliseconds) : Json();
    json["findings"] = findingsJson(program);
    if (outcome.launch.gpuFault) {
        json["findings"].push_back(findingJson(*outcome.launch.gpuFault, std::nullopt));
    }
    json["diagnostics"] = diagnosticsJson(program);
    if (outcome.difference) {
        json.update(outcome.difference->json());
    }
    return json;
}

std::string outcomeText(const Options& options, const KernelOutcome& outcome,
                        const DeviceInfo& device) {
    const Binding& binding = outcome.binding;
    std::string text = outcome.launch.program.output;
    text += text.empty() || text.ends_with('\n') ? "" : "\n";
    if (binding.plan) {
        text += fmt::format("{} on {}, {} layout: {}{}\n", binding.entry, device.name,
                            nameOf(binding.layout), counted(outcome.iterations, "iteration"),
                            outcome.launch.milliseconds ? fmt::format(", the last in {:.3g} ms",
                                                                      *outcome.launch.milliseconds)
                                                        : "");
    }
    for (const BindingField& field : binding.fields) {
        if (field.name != "shared" || field.value != "0") {
            text += fmt::format("  {} = {}{}{}\n", field.name, field.value,
                                field.meaning == field.value ? "" : "  (" + field.meaning + ")",
                                field.name == binding.result ? ", the result" : "");
        }
    }
    for (const Finding& finding : outcome.launch.findings()) {
        text += findingText(aboutKernelFile(options), finding);
    }
    return text + (outcome.difference ? outcome.difference->text() + "\n" : "");
}

int reportOutcome(const Options& options, KernelOutcome outcome) {
    const ProgramResult& program = outcome.launch.program;
    std::vector<std::string>& notes = outcome.notes;
    for (const auto* more : {&outcome.binding.notes, &outcome.launch.program.notes}) {
        notes.insert(notes.end(), more->begin(), more->end());
    }
    if (outcome.difference) {
        notes.insert(notes.end(), outcome.difference->notes.begin(),
                     outcome.difference->notes.end());
    }
    std::string errors = diagnosticsText(aboutKernelFile(options), program);
    for (const std::string& note : notes) {
        errors += "strideview: note: " + note + "\n";
    }
    const Backend backend = Backend::open(options.device);
    if (options.json) {
        Json json = outcomeJson(outcome, backend.device->info());
        json["notes"] = notes;
        printJson(json);
    } else {
        writeStandardOutput(outcomeText(options, outcome, backend.device->info()));
    }
    writeStandardError(errors +
                       (program.ending.empty() ? "" : "strideview: " + program.ending + "\n"));
    const bool wrong = outcome.launch.hasErrors() || program.outcome == Outcome::Crashed ||
                       (outcome.difference && outcome.difference->mismatches.count > 0);
    return wrong ? 1 : outcome.launch.hasResult ? 0 : 2;
}

void writeResult(const Options& options, const LaunchPlan& plan, const Matrix& result,
                 OutputFile& output) {
    if (wantsCsv(options)) {
        writeCsv(result, output);
    } else if (plan.colourResult) {
        writeNpy(withChannelsLast(result), output);
    } else {
        writeNpy(result, output);
    }
    output.commit();
}

void requireFittingPlan(const Options& options, const LaunchPlan& plan) {
    if (wantsCsv(options) && plan.shownShape().slices > 1) {
        throw Error(options.output +
                    ": a CSV file holds one slice, and the result is a stack; end the "
                    "name in .npy");
    }
    if (options.iterations > 1U && !plan.iterable()) {
        throw Error(
            "--iterations needs a result that has the type, the shape and the layout of the input");
    }
}

/// Stops at the first launch that has an error.
void iterate(const Options& options, OwnRun& run, KernelOutcome& outcome) {
    do {
        outcome.launch = run.launch();
        outcome.iterations = run.launches();
    } while (outcome.launch.hasResult && run.launches() < options.iterations.value_or(1) &&
             !outcome.launch.hasErrors());
}

} // namespace

int runOwnKernel(const Options& options) {
    // All that can be refused quickly is, before anything is compiled.
    if (options.own.names.size() > 1) {
        throw Error("run takes one kernel; 'strideview bench' races several");
    }
    std::optional<OutputFile> output;
    if (!options.output.empty()) {
        output.emplace(csvOrOtherOutput(options, ".npy"));
    }
    const QString trace = options.trace.empty() ? "" : outputPath(options.trace, "--trace", ".svt");
    const QString program =
        options.own.program.empty() ? "" : outputPath(options.own.program, "--program", ".cu");
    KernelOutcome outcome{};
    const KernelJob job = kernelJobOf(options, outcome.notes);
    std::optional<LoadedMatrix> reference;
    if (!options.reference.empty()) {
        reference = loadComparable(options.reference, options, false);
    }
    const StopOnSignals stopOnSignals(*job.request.stop);

    const auto compiled = job.compile(options.own.names, {});
    if (!compiled->diagnostics.empty()) {
        outcome.launch.program = compiled->failure();
        return reportOutcome(options, outcome);
    }
    outcome.binding = job.bind(*compiled, job.choices);
    if (!outcome.binding.plan) {
        askForValues(outcome.binding);
    }
    const LaunchPlan& plan = *outcome.binding.plan;
    requireFittingPlan(options, plan);
    const BoundKernel kernel{job.request, compiled, outcome.binding.plan, job.worker};
    for (const QString& data : program.isEmpty() ? QStringList() : writeProgram(kernel, program)) {
        outcome.notes.push_back(options.own.program + " reads its data from " + data.toStdString());
    }
    // The worker makes no trace, so for one the whole program is run, on either device.
    const std::unique_ptr<OwnRun> run = trace.isEmpty() ? startRun(kernel) : runAsProgram(kernel);
    iterate(options, *run, outcome);
    if (outcome.launch.program.trace && !trace.isEmpty()) {
        saveTrace(*outcome.launch.program.trace, trace);
    }
    if (outcome.launch.hasResult) {
        const Matrix result = run->download();
        if (output) {
            writeResult(options, plan, result, *output);
        }
        if (reference) {
            outcome.difference = aboutFile("the result and " + options.reference, [&] {
                return compareWithReference(result, plan.colourResult, reference->matrix, options);
            });
        }
    }
    return reportOutcome(options, outcome);
}

} // namespace strideview
