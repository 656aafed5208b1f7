#pragma once

#include "app/steps/scene/plan.h"

#include <QRectF>
#include <map>

namespace strideview {

/// The most rows and columns that are shown of a figure, folds included.
struct FoldBudget {
    std::size_t rows = 0;
    std::size_t columns = 0;

    bool operator==(const FoldBudget&) const = default;
};

using FoldBudgets = std::map<const Figure*, FoldBudget>;

/// How much of a large figure is shown.
struct Detail {
    std::size_t rows = 7;
    std::size_t columns = 5;
    bool paddingToScale = false;
    /// The figures that show more than that, to make room for the followed thread's cells.
    FoldBudgets opened{};
    /// True if width is scarce. Cells and panels are then narrow, even if that cuts footers short.
    bool tight = false;
};

/// Lengths in scene units, which are pixels at a zoom of 1.
namespace metrics {
inline constexpr double cellHeight = 23;
inline constexpr double sliceHeight = 19;
/// The gap between rows or slices that are separate allocations.
inline constexpr double allocationGap = 4;
inline constexpr double lineHeight = 17;
inline constexpr double indexHeight = 14;
inline constexpr double rulerHeight = 20;
inline constexpr double pointerHeight = 19;
inline constexpr double pointerLineHeight = 22;
/// The gap between linked nodes, which has room for an arrow.
inline constexpr double linkGap = 14;
/// The length of an arrow that ends at its target's name.
inline constexpr double shortArrowLength = 22;
/// The width of the cell for out-of-bounds bytes beside a row.
inline constexpr double overrunWidth = 28;
inline constexpr double labelGap = 6;
inline constexpr double margin = 14;
inline constexpr double gutter = 28;
inline constexpr std::size_t slicesShown = 5;
} // namespace metrics

/// The places of a figure's parts, which are the same at every step.
struct FigureFrame {
    /// The left edge of the figure and of its text.
    double left = 0;
    /// The width that the figure needs with its text.
    double width = 0;
    /// The width without the title and the footer, which may reach further to the right.
    double gridWidth = 0;
    /// The distance from `left` to the right edge of the panel.
    double room = 0;
    /// The rectangle of all the cells, without the padding.
    QRectF body;
    double cellWidth = 0;
    double paddingWidth = 0;
    /// The room for row offsets before the cells, or for slot indices beside a table.
    double labelWidth = 0;
    double tableLeft = 0;
    double hostTableLeft = 0;
    double slotWidth = 0;
    /// The gap between rows or slices. It is zero if they lie in one allocation.
    double gap = 0;
    /// The most lines that the rows of one slice may take, folds included.
    std::size_t rowBudget = 0;
    std::size_t columnBudget = 0;
    /// Whether the columns are labelled.
    bool indexed = false;
    /// Whether the label of a row has its index as well as its offset.
    bool rowsIndexed = false;
    double footerTop = 0;
    /// Where the footer moves while out-of-bounds rows are drawn under the cells.
    double footerTopBelowOverrun = 0;
};

struct BandFrame {
    /// The left edge of the page that the band is on; see Geometry::inPages().
    double left = 0;
    double top = 0;
    double bottom = 0;
    double titleTop = 0;
    double rulerTop = 0;
    double indexTop = 0;
    /// The width of a pointer variable's slot.
    double variableWidth = 0;
    FigureFrame host;
    FigureFrame device;
};

/// The size and place of every band. It depends on no step, so nothing moves between steps.
///
/// Rows that both sides point to stand between their two tables, the host's on the left and the
/// device's on the right, so that no arrow has to pass through a cell.
class Geometry {
public:
    Geometry(const Plan& plan, Detail detail);

    /// Returns the same bands on up to `pages` pages that stand side by side and are about equally
    /// tall. Each page has a host panel and a device panel. This geometry must have one page.
    [[nodiscard]] Geometry inPages(std::size_t pages) const;
    [[nodiscard]] std::size_t pages() const { return m_pages; }
    [[nodiscard]] double pageWidth() const { return m_size.width() / static_cast<double>(m_pages); }

    [[nodiscard]] const Detail& detail() const { return m_detail; }
    [[nodiscard]] const std::vector<BandFrame>& bands() const { return m_bands; }
    [[nodiscard]] QSizeF size() const { return m_size; }
    /// The x coordinate at which the host panel ends and the device panel begins, on the first
    /// page.
    [[nodiscard]] double divide() const { return m_divide; }

    /// Returns a rectangle around the first of `bands`, extended to each further one for as long as
    /// its height stays within `room`.
    [[nodiscard]] QRectF spanOf(const std::vector<std::size_t>& bands, double room) const;

private:
    Detail m_detail;
    std::vector<BandFrame> m_bands;
    QSizeF m_size;
    double m_divide = 0;
    std::size_t m_pages = 1;
};

} // namespace strideview
