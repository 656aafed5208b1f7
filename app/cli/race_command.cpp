// `bench` with a user's own kernels.

#include "app/bench/bench.h"
#include "app/bench/text_table.h"
#include "app/cli/commands.h"
#include "app/cli/diff_command.h"
#include "app/cli/kernel_command.h"
#include "app/cli/program_command.h"
#include "app/cli/standard_streams.h"
#include "app/cli/terminal.h"
#include "app/jobs/own_kernel/race.h"
#include "core/base/text.h"
#include "core/formats/output_file.h"

#include <fmt/format.h>

namespace strideview {
namespace {

Json racerJson(const Race& race, const Racer& racer) {
    Json json{{"name", racer.name},
              {"skipped", racer.skipped.empty() ? Json() : Json(racer.skipped)}};
    if (!racer.skipped.empty()) {
        return json;
    }
    if (racer.rank > 0) {
        json["rank"] = racer.rank;
        json["layout"] = nameOf(racer.layout);
        json["share_of_ceiling"] = race.ceiling.cost() / racer.cost();
    }
    if (const std::optional<Timing>& time = racer.time) {
        json["ms"] = {{"median", time->median},
                      {"lower_quartile", time->lowerQuartile},
                      {"upper_quartile", time->upperQuartile},
                      {"samples", time->samples}};
    } else {
        json["sectors"] = racer.sectors;
        json["conflict_passes"] = racer.conflictPasses;
    }
    return json;
}

Json raceJson(const Race& race) {
    Json json{{"device", race.simulated ? "simulated" : "gpu"},
              {"device_name", race.device},
              {"kernels", Json::array()},
              {"ceiling", racerJson(race, race.ceiling)},
              {"agreement", race.agreement.empty() ? Json() : Json(race.agreement)},
              {"verdicts", verdictsOn(race)}};
    for (const Racer& racer : race.racers) {
        json["kernels"].push_back(racerJson(race, racer));
    }
    return json;
}

std::string raceText(const Race& race) {
    TextTable table{{"kernel", "rank", race.simulated ? "sectors" : "ms", "of ceiling"}};
    std::vector<std::string> sentences = verdictsOn(race);
    if (!race.agreement.empty()) {
        sentences.push_back(race.agreement);
    }
    const auto addRow = [&](const Racer& racer) {
        table.push_back({racer.name + racer.geometry,
                         racer.rank > 0 ? std::to_string(racer.rank) : "",
                         race.simulated ? grouped(racer.sectors) : cellOf(racer.time),
                         fmt::format("{:.2f}", race.ceiling.cost() / racer.cost())});
    };
    for (const Racer& racer : race.racers) {
        if (racer.skipped.empty()) {
            addRow(racer);
        } else {
            sentences.push_back(racer.name + " is left out: " + racer.skipped + ".");
        }
    }
    addRow(race.ceiling);
    return fmt::format("{}\n\n{}\n{}", race.device, alignedText(table), fmt::join(sentences, "\n"));
}

} // namespace

int raceOwnKernels(const Options& options) {
    if (options.input.empty()) {
        throw Error("your own kernels need a MATRIX to run on");
    }
    if (options.candidates.size() > 1 || options.repeats > mostRepeats) {
        throw Error(fmt::format("a race takes one --layout, and {} --repeats at most",
                                grouped(mostRepeats)));
    }
    std::optional<OutputFile> output;
    if (!options.output.empty()) {
        output.emplace(outputPath(options.output, "--output", ".json"));
    }
    std::vector<std::string> notes;
    KernelJob job = kernelJobOf(options, notes);
    if (!options.candidates.empty()) {
        job.choices.layout = options.candidates.front().layout;
    }
    RaceRules rules{.names = options.own.names, .repeats = options.repeats};
    if (!options.reference.empty()) {
        rules.reference = std::make_shared<const Matrix>(
            loadComparable(options.reference, options, false).matrix);
    }
    if (options.absoluteTolerance || options.relativeTolerance) {
        rules.tolerance = {options.absoluteTolerance.value_or(0),
                           options.relativeTolerance.value_or(0)};
    }
    TerminalProgress terminal("Measuring");
    const Race race = runRace(job, rules, terminal.progress());
    terminal.clear();
    if (!race.diagnostics.empty()) {
        ProgramResult failure;
        failure.diagnostics = race.diagnostics;
        writeStandardError(diagnosticsText(aboutKernelFile(options), failure));
        throw Error("the kernels do not compile");
    }
    if (race.racers.front().rank == 0) {
        throw Error("nothing can be measured: " + race.racers.front().name + ": " +
                    race.racers.front().skipped);
    }
    if (output) {
        const std::string text =
            raceJson(race).dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
        output->write(std::as_bytes(std::span(text)));
        output->commit();
    }
    notes.insert(notes.end(), race.notes.begin(), race.notes.end());
    report(options, raceJson(race), raceText(race), notes);
    return std::ranges::any_of(race.racers, &Racer::wrong) ? 1 : 0;
}

} // namespace strideview
