#include "app/cli/commands.h"
#include "app/cli/reporting.h"
#include "app/jobs/load_job.h"
#include "core/matrix/statistics.h"

#include <fmt/core.h>

namespace strideview {
namespace {

/// Whole numbers stay exact up to 64 bits, which a double would not keep.
Json number(std::optional<long double> value) {
    if (!value) {
        return {};
    }
    if (*value == std::trunc(*value) && *value >= -0x1p63L && *value < 0x1p64L) {
        return *value < 0 ? Json(static_cast<std::int64_t>(*value))
                          : Json(static_cast<std::uint64_t>(*value));
    }
    return static_cast<double>(*value);
}

} // namespace

void printInfo(const Options& options) {
    const auto [matrix, notes] =
        loadMatrix(pathOf(options.input), options.type, {}, options.reading);
    const Statistics statistics = statisticsOf(matrix);
    const Json json{{"shape", matrix.shape().axes()},    {"dtype", nameOf(matrix.type())},
                    {"min", number(statistics.minimum)}, {"max", number(statistics.maximum)},
                    {"sum", number(statistics.sum)},     {"non_finite", statistics.nonFinite}};
    report(options, json,
           fmt::format(
               "shape       {}\ndtype       {}\nmin         {}\nmax         {}\nsum         {}\n"
               "non-finite  {}",
               matrix.shape().text(), nameOf(matrix.type()), json["min"].dump(), json["max"].dump(),
               json["sum"].dump(), statistics.nonFinite),
           notes);
}

} // namespace strideview
