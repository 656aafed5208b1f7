#include "app/cli/commands.h"
#include "app/cli/reporting.h"
#include "app/jobs/load_job.h"
#include "core/base/text.h"
#include "core/formats/array_part.h"
#include "core/matrix/statistics.h"

#include <algorithm>
#include <fmt/format.h>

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

/// Adds the fields that only some files have, and returns them as lines of text.
std::string addParticulars(const LoadedMatrix& loaded, Json& json) {
    const Matrix& matrix = loaded.matrix;
    const Shape& shape = matrix.shape();
    const MatrixOrigin& origin = loaded.origin;
    std::string text;
    if (!origin.arrays.empty()) {
        json["variable"] = origin.arrays[origin.chosen].name;
        text += "\nvariable    " + printable(origin.arrays[origin.chosen].name);
    }
    if (const ArrayPart& part = origin.part; !part.axes.empty()) {
        json["whole_shape"] = part.axes;
        for (const std::optional<std::size_t>& place : part.places) {
            json["index"].push_back(place ? Json(*place) : Json());
        }
        text +=
            fmt::format("\npart        {} of {}", subscriptsOf(part), fmt::join(part.axes, " × "));
    }
    if (shape.rank == 3) {
        json["slice_axis"] = origin.sliceAxis;
        text += fmt::format("\nslices      {} of {} × {}, along axis {}", shape.slices, shape.rows,
                            shape.columns, origin.sliceAxis);
    }
    if (matrix.isRagged()) {
        std::size_t shortest = shape.columns;
        for (std::size_t row = 0; row < shape.rows; ++row) {
            shortest = std::min(shortest, matrix.rowLength(row));
        }
        const std::size_t elements = matrix.rowStart(shape.rows);
        json["ragged"] = {
            {"elements", elements}, {"shortest", shortest}, {"longest", shape.columns}};
        text += fmt::format("\nragged      {} in rows of {} to {}", counted(elements, "element"),
                            shortest, shape.columns);
    }
    return text;
}

} // namespace

void printInfo(const Options& options) {
    const LoadedMatrix loaded =
        loadMatrix(pathOf(options.input), options.type, {}, options.reading);
    const Shape stored = loaded.storedShape();
    const std::string_view type = nameOf(loaded.matrix.type());
    const Statistics statistics = statisticsOf(loaded.matrix);
    Json json{{"shape", stored.axes()},
              {"dtype", type},
              {"min", number(statistics.minimum)},
              {"max", number(statistics.maximum)},
              {"sum", number(statistics.sum)},
              {"non_finite", statistics.nonFinite}};
    std::string text = fmt::format(
        "shape       {}\ndtype       {}\nmin         {}\nmax         {}\nsum         {}\n"
        "non-finite  {}",
        stored.text(), type, json["min"].dump(), json["max"].dump(), json["sum"].dump(),
        statistics.nonFinite);
    text += addParticulars(loaded, json);
    report(options, json, text, loaded.notes);
}

} // namespace strideview
