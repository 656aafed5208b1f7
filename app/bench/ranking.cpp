#include "app/bench/ranking.h"

#include "core/base/text.h"

#include <algorithm>
#include <fmt/core.h>
#include <span>

namespace strideview {
namespace {

using CandidateList = std::vector<const CandidateResult*>;

std::vector<CandidateList> ranksOf(const SizeResult& size, Phase phase) {
    CandidateList timed;
    for (const CandidateResult& result : size.candidates) {
        if (result.time(phase)) {
            timed.push_back(&result);
        }
    }
    std::ranges::sort(timed, {},
                      [phase](auto* one) { return std::pair(one->time(phase)->median, one); });
    // A rank ends at the first that does not tie, so that none comes before a faster one.
    std::vector<CandidateList> ranks;
    for (const CandidateResult* result : timed) {
        if (ranks.empty() || !areTied(*ranks.back()[0]->time(phase), *result->time(phase))) {
            ranks.emplace_back();
        }
        ranks.back().push_back(result);
    }
    return ranks;
}

/// "flat, pitched and jagged", in the order of the request: within a tie, order means nothing.
std::string namesIn(CandidateList rank) {
    std::ranges::sort(rank);
    std::string names;
    for (const CandidateResult* result : rank) {
        names += names.empty() ? "" : result == rank.back() ? " and " : ", ";
        names += nameOf(result->candidate);
    }
    return names;
}

/// The medians of a rank, in units of `unit`: "1.21", or "1.21 to 1.23".
std::string rangeOf(const CandidateList& rank, Phase phase, double unit) {
    const std::string low = threeDigits(rank.front()->time(phase)->median / unit);
    const std::string high = threeDigits(rank.back()->time(phase)->median / unit);
    return low == high ? low : low + " to " + high;
}

/// For a sentence, where "5.51 µs" reads better than "0.00551 ms".
std::pair<double, std::string_view> unitFor(double milliseconds) {
    return milliseconds < 0.1 ? std::pair(1e-3, "µs") : std::pair(1.0, "ms");
}

std::string_view ceilingOf(Phase phase) {
    return phase == Phase::UploadPageable || phase == Phase::UploadPinned ? "one pinned upload"
           : phase == Phase::PlainKernel || phase == Phase::TunedKernel ? "a device-to-device copy"
                                                                        : "one pinned download";
}

} // namespace

Ranking rankingOf(const SizeResult& size, Phase phase) {
    Ranking ranking;
    for (const CandidateList& rank : ranksOf(size, phase)) {
        std::ranges::transform(rank, std::back_inserter(ranking.emplace_back()),
                               &CandidateResult::candidate);
    }
    return ranking;
}

std::optional<double> shareOfCeiling(const SizeResult& size, const CandidateResult& result,
                                     Phase phase) {
    const std::optional<Timing> ceiling = size.ceilings.of(phase);
    const std::optional<Timing>& timing = result.time(phase);
    if (!ceiling || !timing || timing->median <= 0) {
        return std::nullopt;
    }
    return ceiling->median / timing->median;
}

std::string verdictOn(const SizeResult& size, Phase phase) {
    const std::vector<CandidateList> ranks = ranksOf(size, phase);
    if (ranks.empty()) {
        return {};
    }
    const CandidateList& first = ranks.front();
    const char* const verb = first.size() > 1   ? "tie at"
                             : ranks.size() > 1 ? "is fastest at"
                                                : "takes";
    const double least = first.front()->time(phase)->median;
    const auto [unit, symbol] = unitFor(least);
    std::string text =
        fmt::format("{} {} {} {}", namesIn(first), verb, rangeOf(first, phase, unit), symbol);
    for (const CandidateList& rank : std::span(ranks).subspan(1)) {
        text += fmt::format("; {} {} {} times as long", namesIn(rank),
                            rank.size() > 1 ? "tie at" : "takes", rangeOf(rank, phase, least));
    }
    return text + ".";
}

std::string verdictOnCeiling(const SizeResult& size, Phase phase) {
    const std::vector<CandidateList> ranks = ranksOf(size, phase);
    const std::optional<double> share =
        ranks.empty() ? std::nullopt : shareOfCeiling(size, *ranks[0][0], phase);
    if (!share) {
        return {};
    }
    const double ceiling = size.ceilings.of(phase)->median;
    const auto [unit, symbol] = unitFor(ceiling);
    return fmt::format("The best reaches {} {} the rate of {}, which takes {} {}.",
                       *share < 0.1 ? threeDigits(*share) : fmt::format("{:.2f}", *share),
                       *share < 1 ? "of" : "times", ceilingOf(phase), threeDigits(ceiling / unit),
                       symbol);
}

std::string verdictOnPinning(const SizeResult& size, Phase pinned, const DeviceInfo& device) {
    const bool up = pinned == Phase::UploadPinned;
    const Phase pageable = up ? Phase::UploadPageable : Phase::DownloadPageable;
    const std::vector<CandidateList> ranks = ranksOf(size, pinned);
    if (device.simulated || (!up && pinned != Phase::DownloadPinned) || ranks.empty() ||
        !ranks[0][0]->time(pageable)) {
        return {};
    }
    const CandidateResult& best = *ranks[0][0];
    const Timing& with = *best.time(pinned);
    const Timing& without = *best.time(pageable);
    const std::string copy =
        fmt::format("the {} of {}", up ? "upload" : "download", nameOf(best.candidate));
    if (areTied(with, without)) {
        return fmt::format("Pinned and pageable memory tie in {}.", copy);
    }
    const bool helps = with.median < without.median;
    return fmt::format(
        "Pinned memory makes {} {} times as {}.", copy,
        threeDigits(helps ? without.median / with.median : with.median / without.median),
        helps ? "fast" : "slow");
}

std::string verdictOnBytes(const SizeResult& size) {
    CandidateList known;
    CandidateList hidden;
    for (const CandidateResult& result : size.candidates) {
        if (result.skipped.empty() && result.bytes.data > 0) {
            (result.bytes.hiddenPadding ? hidden : known).push_back(&result);
        }
    }
    const auto wasted = [](const CandidateResult* result) { return result->bytes.wasted(); };
    const auto clause = [&](const CandidateResult* example, std::string_view extreme) {
        CandidateList alike = known;
        std::erase_if(alike, [&](auto* result) { return wasted(result) != wasted(example); });
        return fmt::format("{} {} {}", namesIn(alike), alike.size() > 1 ? "waste" : "wastes",
                           wasted(example) == 0 ? "nothing"
                                                : std::string(extreme) + byteSize(wasted(example)));
    };
    std::string text;
    if (!known.empty()) {
        const auto [least, most] = std::ranges::minmax(known, {}, wasted);
        text = wasted(least) == wasted(most)
                   ? clause(least, "")
                   : clause(least, "the least, ") + "; " + clause(most, "the most, ");
        text +=
            wasted(most) > 0 ? fmt::format(" beside {} of data.", byteSize(most->bytes.data)) : ".";
    }
    if (!hidden.empty()) {
        text += fmt::format("{}A GPU does not tell how much it pads the CUDA arrays of {}.",
                            text.empty() ? "" : " ", namesIn(hidden));
    }
    return text;
}

std::vector<std::string> verdictsOn(const SizeResult& size, const DeviceInfo& device) {
    std::vector<std::string> verdicts;
    const auto add = [&](std::string_view topic, const std::string& text,
                         const std::string& more = {}) {
        if (!text.empty()) {
            verdicts.push_back(
                fmt::format("{}: {}{}{}", topic, text, more.empty() ? "" : " ", more));
        }
    };
    const auto addPhase = [&](Phase phase, const std::string& more = {}) {
        add(titleOf(phase), verdictOn(size, phase), more);
    };
    addPhase(Phase::Total);
    addPhase(Phase::PlainKernel, verdictOnCeiling(size, Phase::PlainKernel));
    addPhase(Phase::TunedKernel, verdictOnCeiling(size, Phase::TunedKernel));
    addPhase(Phase::Allocation);
    addPhase(Phase::UploadPageable, verdictOnPinning(size, Phase::UploadPinned, device));
    addPhase(Phase::DownloadPageable, verdictOnPinning(size, Phase::DownloadPinned, device));
    add("Memory", verdictOnBytes(size));
    return verdicts;
}

std::string caveatOf(const DeviceInfo& device) {
    return device.simulated ? "These are CPU times, which say little about a GPU. On the simulated "
                              "device, pinned memory is the same as pageable."
                            : "";
}

} // namespace strideview
