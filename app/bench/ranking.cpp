#include "app/bench/ranking.h"

#include "core/base/text.h"

#include <algorithm>
#include <fmt/core.h>
#include <span>

namespace strideview {
namespace {

using Place = std::vector<const ContenderResult*>;

std::vector<Place> placesOf(const SizeResult& size, Phase phase) {
    Place timed;
    for (const ContenderResult& result : size.contenders) {
        if (result.time(phase)) {
            timed.push_back(&result);
        }
    }
    std::ranges::sort(timed, {},
                      [phase](auto* one) { return std::pair(one->time(phase)->median, one); });
    // A place ends at the first that does not tie, so that none comes before a faster one.
    std::vector<Place> places;
    for (const ContenderResult* result : timed) {
        if (places.empty() || !areTied(*places.back()[0]->time(phase), *result->time(phase))) {
            places.emplace_back();
        }
        places.back().push_back(result);
    }
    return places;
}

/// "flat, pitched and jagged", in the order of the request: within a tie, order means nothing.
std::string namesIn(Place place) {
    std::ranges::sort(place);
    std::string names;
    for (const ContenderResult* result : place) {
        names += names.empty() ? "" : result == place.back() ? " and " : ", ";
        names += nameOf(result->contender);
    }
    return names;
}

/// The medians of a place, in units of `unit`: "1.21", or "1.21 to 1.23".
std::string rangeOf(const Place& place, Phase phase, double unit) {
    const std::string low = threeDigits(place.front()->time(phase)->median / unit);
    const std::string high = threeDigits(place.back()->time(phase)->median / unit);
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
    for (const Place& place : placesOf(size, phase)) {
        std::ranges::transform(place, std::back_inserter(ranking.emplace_back()),
                               &ContenderResult::contender);
    }
    return ranking;
}

std::optional<double> shareOfCeiling(const SizeResult& size, const ContenderResult& result,
                                     Phase phase) {
    const std::optional<Timing> ceiling = size.ceilings.of(phase);
    const std::optional<Timing>& timing = result.time(phase);
    if (!ceiling || !timing || timing->median <= 0) {
        return std::nullopt;
    }
    return ceiling->median / timing->median;
}

std::string verdictOn(const SizeResult& size, Phase phase) {
    const std::vector<Place> places = placesOf(size, phase);
    if (places.empty()) {
        return {};
    }
    const Place& first = places.front();
    const char* const verb = first.size() > 1    ? "tie at"
                             : places.size() > 1 ? "is fastest at"
                                                 : "takes";
    const double least = first.front()->time(phase)->median;
    const auto [unit, symbol] = unitFor(least);
    std::string text =
        fmt::format("{} {} {} {}", namesIn(first), verb, rangeOf(first, phase, unit), symbol);
    for (const Place& place : std::span(places).subspan(1)) {
        text += fmt::format("; {} {} {} times as long", namesIn(place),
                            place.size() > 1 ? "tie at" : "takes", rangeOf(place, phase, least));
    }
    return text + ".";
}

std::string verdictOnCeiling(const SizeResult& size, Phase phase) {
    const std::vector<Place> places = placesOf(size, phase);
    const std::optional<double> share =
        places.empty() ? std::nullopt : shareOfCeiling(size, *places[0][0], phase);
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
    const std::vector<Place> places = placesOf(size, pinned);
    if (device.simulated || (!up && pinned != Phase::DownloadPinned) || places.empty() ||
        !places[0][0]->time(pageable)) {
        return {};
    }
    const ContenderResult& best = *places[0][0];
    const Timing& with = *best.time(pinned);
    const Timing& without = *best.time(pageable);
    const std::string copy =
        fmt::format("the {} of {}", up ? "upload" : "download", nameOf(best.contender));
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
    Place known;
    Place hidden;
    for (const ContenderResult& result : size.contenders) {
        if (result.skipped.empty() && result.bytes.data > 0) {
            (result.bytes.hiddenPadding ? hidden : known).push_back(&result);
        }
    }
    const auto wasted = [](const ContenderResult* result) { return result->bytes.wasted(); };
    const auto clause = [&](const ContenderResult* example, std::string_view extreme) {
        Place alike = known;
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
