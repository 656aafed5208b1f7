#pragma once

#include "app/bench/targets/targets.h"

#include <nlohmann/json.hpp>

namespace strideview {

/// A heading and a table, ending in a line break.
std::string tableOf(const std::vector<Target>& targets, const Shape& shape);
nlohmann::ordered_json jsonOf(const std::vector<Target>& targets);

} // namespace strideview
