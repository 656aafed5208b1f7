#pragma once

#include "app/compare/cost.h"

#include <QStringList>
#include <span>

// The text on and around the charts. Tips are rich text.

namespace strideview {

/// One unit serves a whole chart, so that its numbers compare at a glance.
struct TimeUnit {
    double milliseconds = 1;
    const char* name = "ms";

    /// For times from `least` to `most` milliseconds.
    static TimeUnit suiting(double least, double most);
    [[nodiscard]] QString text(double time) const;
};

/// "Round trip", "Kernel: relax"
QString titleOf(Cost cost, Kernel kernel);
/// "pinned", "tuned"; empty for a phase that has one form.
QString formOf(Phase phase);
/// What a timed cost is held against: "pinned upload".
QString ceilingNameOf(Cost cost);
/// The device, and whether the times are the CPU's.
QString subtitleOf(Cost cost, const DeviceInfo& device);
/// What the chart's figures include.
QString tipOn(Cost cost);

/// "=1st" in a tie, "1st" for a lone winner, and otherwise empty.
QString badgeOf(std::size_t place, bool tied);

QString timingTip(const SizeResult& size, const CandidateResult& result, Phase phase);
QString callsTip(const CandidateResult& result);
QString bytesTip(const CandidateResult& result);
/// Every candidate's figure at one size. `phase` is empty for what is counted.
QString columnTip(const SizeResult& size, Cost cost, std::optional<Phase> phase);

/// What the chart says, in sentences. Empty until something is measured.
QString sentencesOn(Cost cost, const SizeResult& size, const DeviceInfo& device);
/// A line for each reason why candidates take no part.
QStringList leftOutOf(std::span<const SizeResult> sizes);

} // namespace strideview
