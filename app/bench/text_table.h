#pragma once

#include "app/bench/timing.h"

#include <optional>
#include <string>
#include <vector>

namespace strideview {

using TextTable = std::vector<std::vector<std::string>>;

/// The median, and half the range between the quartiles: "33.2  ±4%".
std::string cellOf(const std::optional<Timing>& timing);
/// A line for each row, indented: the first column to the left, the others to the right.
std::string alignedText(const TextTable& table);

} // namespace strideview
