#pragma once

#include "core/replay/explanation.h"
#include "core/replay/origins.h"

#include <memory>

namespace strideview {

/// The answer to why a cell, a shared cell or a variable has its value.
struct Answer {
    /// The way from the cell that was asked about back through copies, as originsOf() gives it. It
    /// is empty for a value inside a block.
    std::vector<Origin> origins{};
    /// How the launch at the end of that way has made the value. It is null if no kernel has.
    std::shared_ptr<const Explanation> explanation{};
    /// The value's bits, unless it was never written or not recorded.
    std::optional<std::uint64_t> bits{};
    ElementType type = ElementType::UInt8;
};

/// The elements of one array that flow into a value, counted from its start.
struct SourceElements {
    std::string name;
    BlockId block = noBlock;
    std::vector<std::size_t> elements{};
};

/// In the order in which the trace introduces the arrays.
std::vector<SourceElements> sourcesOf(const Trace& trace, const Explanation& explanation);
/// "Made from 24 cells of dA and 24 of dB"
std::string sourcesText(const Trace& trace, const Answer& answer);

} // namespace strideview
