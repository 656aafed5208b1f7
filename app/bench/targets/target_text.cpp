#include "app/bench/targets/target_text.h"

#include "app/bench/bench_json.h"
#include "app/bench/text_table.h"
#include "core/matrix/matrix.h"

#include <fmt/core.h>

namespace strideview {
namespace {

/// By Goal.
constexpr std::array goalKeys{"share_of_rate", "multiple_of_time", "milliseconds"};
constexpr std::array goalUnits{" of its rate", " times its time", " ms"};

} // namespace

std::string tableOf(const std::vector<Target>& targets, const Shape& shape) {
    TextTable table{{"", "ms", "against", "ms", "figure", "target", ""}};
    std::string skipped;
    for (const Target& target : targets) {
        if (!target.skipped.empty()) {
            skipped += fmt::format("  Skipped {}: {}.\n", target.work, target.skipped);
            continue;
        }
        table.push_back(
            {target.work, threeDigits(target.time.median), target.reference,
             target.reference.empty() ? "" : threeDigits(target.referenceTime.median),
             fmt::format("{:.2f}{}", target.figure(),
                         goalUnits.at(static_cast<std::size_t>(target.goal))),
             fmt::format("{} {:.2f}", target.goal == Goal::ShareOfRate ? "≥" : "≤", target.limit),
             target.isMet() ? "met" : "missed"});
    }
    return fmt::format("Targets, on {}\n\n{}{}", describe(shape, ElementType::Float32),
                       table.size() > 1 ? alignedText(table) : "", skipped);
}

nlohmann::ordered_json jsonOf(const std::vector<Target>& targets) {
    auto list = nlohmann::ordered_json::array();
    for (const Target& target : targets) {
        nlohmann::ordered_json json{{"name", target.name},
                                    {"work", target.work},
                                    {"goal", goalKeys.at(static_cast<std::size_t>(target.goal))},
                                    {"limit", target.limit},
                                    {"skipped", nullptr}};
        if (!target.skipped.empty()) {
            json["skipped"] = target.skipped;
        } else {
            json["figure"] = target.figure();
            json["met"] = target.isMet();
            json["time"] = jsonOf(target.time);
            if (!target.reference.empty()) {
                json["reference_time"] = jsonOf(target.referenceTime);
            }
        }
        list.push_back(json);
    }
    return list;
}

} // namespace strideview
