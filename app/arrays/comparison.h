#pragma once

#include "app/arrays/raster.h"
#include "app/arrays/whole_array.h"
#include "core/matrix/matrix.h"

namespace strideview {

/// What an array is compared with: another array of the program, or else a matrix from a file.
struct Expectation {
    QString name;
    BlockId array = noBlock;
    std::shared_ptr<const Matrix> matrix{};
};

/// An array and its reference, cell by cell in the order of their rows.
class Comparison {
public:
    /// A cell is wrong if it is off by more than `tolerance` times the expected value, or than
    /// `tolerance` itself where that value is below 1. An array of the program is taken as the
    /// program left it. Throws an Error if the two differ in their numbers of cells.
    Comparison(std::shared_ptr<const Plan> plan, BlockId array, Moment moment, Expectation expected,
               double tolerance, const Progress& progress = {});

    [[nodiscard]] BlockId array() const { return m_array.id(); }
    [[nodiscard]] Moment moment() const { return m_moment; }
    [[nodiscard]] const Expectation& expectation() const { return m_expected; }
    [[nodiscard]] double tolerance() const { return m_tolerance; }
    /// No two comparisons have the same one, and it is never 0.
    [[nodiscard]] std::size_t serialNumber() const { return m_serialNumber; }

    [[nodiscard]] std::size_t wrongCount() const { return m_wrongCount; }
    /// One flag for each cell of the array's grid.
    [[nodiscard]] const std::vector<bool>& wrong() const { return m_wrong; }
    /// The first few thousand wrong cells.
    [[nodiscard]] const std::vector<CellRange>& firstWrong() const { return m_firstWrong; }
    /// Returns the wrong cell after `cell` or, with a negative direction, before it. The search
    /// goes round at the ends, and starts at one if there is no cell.
    [[nodiscard]] std::optional<std::size_t> wrongBeside(std::optional<std::size_t> cell,
                                                         int direction) const;

    /// The reference's value for a cell of the array, in full.
    [[nodiscard]] QString expectedText(std::size_t cell) const;
    /// "96 of the 96 cells of C_d differ from ref"
    [[nodiscard]] QString summary() const;

private:
    void compare(const Progress& progress);

    std::shared_ptr<const Plan> m_plan;
    WholeArray m_array;
    Moment m_moment;
    Expectation m_expected;
    double m_tolerance;
    std::size_t m_serialNumber;
    std::vector<bool> m_wrong;
    std::vector<CellRange> m_firstWrong;
    std::size_t m_wrongCount = 0;
    /// The cells for which one side has no value to compare.
    std::size_t m_unknownCount = 0;
};

/// The arrays that have as many cells as `array`, with its likely reference first.
std::vector<WholeArray> referencesFor(const WholeArray& array);

/// Whether `candidate` looks like a result that the host has worked out by itself.
bool isLikelyReference(const WholeArray& array, const WholeArray& candidate);

/// Zero for integers, and for other numbers enough to allow for sums in another order.
double usualTolerance(const WholeArray& array);

} // namespace strideview
