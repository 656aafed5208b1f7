#pragma once

#include "kernels/inspect/colours.h"
#include "kernels/inspect/field.h"

// The reductions, for both devices. A tally takes cells with add() and other tallies with merge(),
// and comes out the same in whatever order it does. Cells are numbered along the rows and on
// through the slices, as if ragged rows had the longest one's length.

namespace strideview {

inline constexpr std::size_t noCell = SIZE_MAX;

/// Of the finite numbers.
struct RangeTally {
    struct Question {};

    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    /// The least magnitude but zero.
    double least = HUGE_VAL;
    std::size_t nonFinite = 0;

    [[nodiscard]] bool empty() const { return low > high; }

    SV_HOST_DEVICE void add(const Question& /*question*/, const CellField& field,
                            std::size_t /*cell*/, const CellValue& value,
                            const CellValue& /*other*/) {
        const double number = partOf(value, field.part());
        if (std::isfinite(number)) {
            merge({number, number, number == 0 ? HUGE_VAL : fabs(number), 0});
        } else {
            ++nonFinite;
        }
    }

    SV_HOST_DEVICE void merge(const RangeTally& other) {
        low = other.low < low ? other.low : low;
        high = other.high > high ? other.high : high;
        least = other.least < least ? other.least : least;
        nonFinite += other.nonFinite;
    }
};

/// Counts the finite numbers on a scale, in bins of equal length along it.
struct HistogramTally {
    using Question = Scale;
    static constexpr int binCount = 64;

    std::size_t bins[binCount] = {}; // NOLINT(modernize-avoid-c-arrays): std::array is host-only

    /// Calls `count` with the bin of a number, if it has one.
    template <class Count>
    SV_HOST_DEVICE static void sort(const Scale& scale, double number, const Count& count) {
        if (number >= scale.low && number <= scale.high) {
            const auto bin = static_cast<int>(scale.positionOf(number) * binCount);
            count(bin < 0 ? 0 : (bin < binCount ? bin : binCount - 1));
        }
    }

    SV_HOST_DEVICE void add(const Scale& scale, const CellField& field, std::size_t /*cell*/,
                            const CellValue& value, const CellValue& /*other*/) {
        sort(scale, partOf(value, field.part()), [this](int bin) { ++bins[bin]; });
    }

    SV_HOST_DEVICE void merge(const HistogramTally& other) {
        for (int bin = 0; bin < binCount; ++bin) {
            bins[bin] += other.bins[bin];
        }
    }
};

/// `a` matches `b` if |a − b| ≤ absolute + relative × |b|.
struct Tolerance {
    double absolute = 0;
    double relative = 0;
};

/// Finds flaws: the mismatches of a difference, or the NaNs and infinities of a matrix.
struct FlawTally {
    struct Question {
        Tolerance tolerance{};
        /// Where `next` is looked for from.
        std::size_t from = 0;
    };

    std::size_t count = 0;
    std::size_t first = noCell;
    std::size_t next = noCell;
    /// The first of those with the largest magnitude. A NaN counts as infinite.
    std::size_t worst = noCell;
    double worstSize = 0;
    /// With `first`, these give the smallest box that holds all flaws.
    std::size_t last = 0;
    std::size_t firstRow = noCell;
    std::size_t lastRow = 0;
    std::size_t firstColumn = noCell;
    std::size_t lastColumn = 0;

    SV_HOST_DEVICE void add(const Question& question, const CellField& field, std::size_t cell,
                            const CellValue& value, const CellValue& other) {
        double size = HUGE_VAL;
        if (isFinite(value)) {
            if (!field.subtrahend.present() || (value.real == 0 && value.imaginary == 0)) {
                return;
            }
            size = magnitudeOf(value);
            const double room =
                isFinite(other) ? question.tolerance.relative * magnitudeOf(other) : 0;
            if (size <= question.tolerance.absolute + room) {
                return;
            }
        }
        const std::size_t row = cell / field.matrix.view.columns % field.matrix.view.rows;
        const std::size_t column = cell % field.matrix.view.columns;
        merge({1, cell, cell >= question.from ? cell : std::size_t{noCell}, cell, size, cell, row,
               row, column, column});
    }

    SV_HOST_DEVICE void merge(const FlawTally& other) {
        count += other.count;
        first = other.first < first ? other.first : first;
        next = other.next < next ? other.next : next;
        last = other.last > last ? other.last : last;
        firstRow = other.firstRow < firstRow ? other.firstRow : firstRow;
        lastRow = other.lastRow > lastRow ? other.lastRow : lastRow;
        firstColumn = other.firstColumn < firstColumn ? other.firstColumn : firstColumn;
        lastColumn = other.lastColumn > lastColumn ? other.lastColumn : lastColumn;
        if (other.worstSize > worstSize || (other.worstSize == worstSize && other.worst < worst)) {
            worst = other.worst;
            worstSize = other.worstSize;
        }
    }
};

/// A run of a field's cells, cut into shares that each get a tally.
template <class Tally>
struct Reduction {
    CellField field;
    typename Tally::Question question;
    std::size_t firstCell;
    std::size_t cells;
    std::size_t shares;

    [[nodiscard]] SV_HOST_DEVICE std::size_t startOf(std::size_t share) const {
        return firstCell + cells / shares * share + cells % shares * share / shares;
    }

    /// Calls `visit(cell, value, subtrahend's value)` for the cells of a share that fall to one of
    /// `lanes` threads. Neighbouring lanes read neighbouring cells.
    template <class Reach, class Visit>
    SV_HOST_DEVICE void visitShare(std::size_t share, std::size_t lane, std::size_t lanes,
                                   const Reach& reach, const Visit& visit) const {
        const MatrixView& view = field.matrix.view;
        const std::size_t end = startOf(share + 1);

        for (std::size_t cell = startOf(share) + lane; cell < end;) {
            const std::size_t row = cell / view.columns;
            const std::size_t rowStart = row * view.columns;
            const std::size_t stop = end - rowStart < view.columns ? end - rowStart : view.columns;
            field.visitRow(row / view.rows, row % view.rows, cell - rowStart, stop, lanes, reach,
                           [&](std::size_t column, const CellValue& value, const CellValue& other) {
                               visit(rowStart + column, value, other);
                           });
            cell += (rowStart + stop - cell + lanes - 1) / lanes * lanes;
        }
    }

    /// What such a thread finds.
    template <class Reach>
    [[nodiscard]] SV_HOST_DEVICE Tally tally(std::size_t share, std::size_t lane, std::size_t lanes,
                                             const Reach& reach) const {
        Tally result;
        visitShare(share, lane, lanes, reach,
                   [&](std::size_t cell, const CellValue& value, const CellValue& other) {
                       result.add(question, field, cell, value, other);
                   });
        return result;
    }
};

} // namespace strideview
