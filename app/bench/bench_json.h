#pragma once

#include "app/bench/bench_result.h"

#include <nlohmann/json.hpp>

namespace strideview {

nlohmann::ordered_json jsonOf(const Timing& timing);
nlohmann::ordered_json jsonOf(const BenchReport& report);

} // namespace strideview
