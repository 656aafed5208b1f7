#include "app/cli/diff_command.h"

#include "app/cli/commands.h"
#include "app/jobs/load_job.h"
#include "app/jobs/own_kernel/kernel_job.h"

#include <fmt/core.h>

namespace strideview {
namespace {

Json indexJson(const Shape& shape, const CellIndex& cell) {
    return shape.rank == 3   ? Json{cell.slice, cell.row, cell.column}
           : shape.rank == 2 ? Json{cell.row, cell.column}
                             : Json::array({cell.column});
}

} // namespace

Json DiffReport::json() const {
    const bool any = mismatches.count > 0;
    const auto index = [&](const CellIndex& cell) {
        return any ? indexJson(mismatches.shape, cell) : Json();
    };
    return {{"mismatches", mismatches.count},
            {"elements", mismatches.elements},
            {"max_abs", std::isfinite(mismatches.largestDifference)
                            ? Json(mismatches.largestDifference)
                            : Json("inf")},
            {"worst", index(mismatches.worst)},
            {"first", index(mismatches.first)},
            {"box",
             any ? Json::array({index(mismatches.boxStart), index(mismatches.boxEnd)}) : Json()}};
}

std::string DiffReport::text() const {
    std::string text =
        channelsLast ? summaryOf(mismatches, {"row", "column", "channel"}) : summaryOf(mismatches);
    if (mismatches.count > 1) {
        text += fmt::format("; the first is {}, and the worst {}",
                            mismatches.shape.subscripts(mismatches.first),
                            mismatches.shape.subscripts(mismatches.worst));
    }
    return text;
}

LoadedMatrix loadComparable(const std::string& path, const Options& options, bool withReading) {
    ReadOptions reading = withReading ? options.reading : ReadOptions();
    reading.preferColour = true;
    return loadMatrix(pathOf(path), withReading ? options.type : std::nullopt, {}, reading);
}

DiffReport compareWithReference(const Matrix& matrix, bool colour, const Matrix& reference,
                                const Options& options) {
    const Tolerance tolerance{options.absoluteTolerance.value_or(0),
                              options.relativeTolerance.value_or(0)};
    const auto lastOf = [](const Shape& shape) {
        return Shape::stack(shape.rows, shape.columns, shape.slices);
    };
    const Shape& shape = matrix.shape();
    const bool sameWay = shape == reference.shape();
    DiffReport found{{}, colour && (sameWay || lastOf(shape) == reference.shape())};
    if (found.channelsLast) {
        found.mismatches =
            sameWay ? mismatchesOf(withChannelsLast(matrix), withChannelsLast(reference), tolerance)
                    : mismatchesOf(withChannelsLast(matrix), reference, tolerance);
    } else if (!sameWay && reference.shape().slices <= 4 && lastOf(reference.shape()) == shape) {
        found.mismatches = mismatchesOf(matrix, withChannelsLast(reference), tolerance);
    } else {
        found.mismatches = mismatchesOf(matrix, reference, tolerance);
    }
    if (const std::optional<double> enough = found.mismatches.roundingTolerance) {
        found.notes.push_back(
            fmt::format("every mismatch is within a few units in the last place, which "
                        "rounding explains; --rtol {:.0e} accepts them all",
                        *enough));
    }
    return found;
}

int diffMatrices(const Options& options) {
    const LoadedMatrix first = loadComparable(options.input, options, true);
    const LoadedMatrix second = loadComparable(options.reference, options, true);
    const DiffReport found = aboutFile(options.input + " and " + options.reference, [&] {
        return compareWithReference(first.matrix, first.origin.colour, second.matrix, options);
    });
    std::vector<std::string> notes;
    for (const auto& [name, loaded] :
         {std::pair(&options.input, &first), {&options.reference, &second}}) {
        for (const std::string& note : loaded->notes) {
            notes.push_back(*name + ": " + note);
        }
    }
    notes.insert(notes.end(), found.notes.begin(), found.notes.end());
    report(options, found.json(), found.text(), notes);
    return found.mismatches.count > 0 ? 1 : 0;
}

} // namespace strideview
