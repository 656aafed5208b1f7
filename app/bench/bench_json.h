#pragma once

#include "app/bench/bench_result.h"

#include <nlohmann/json.hpp>

namespace strideview {

nlohmann::ordered_json jsonOf(const Timing& timing);
nlohmann::ordered_json jsonOf(const BenchReport& report);
/// Indented, for a file.
std::string jsonTextOf(const nlohmann::ordered_json& json);

} // namespace strideview
