#pragma once

#include "app/steps/scene/plan.h"

#include <QRectF>

namespace strideview {

/// How much of a large figure is shown.
struct Detail {
    std::size_t rows = 7;
    std::size_t columns = 5;
    bool paddingToScale = false;
};

/// Lengths in scene units, which are pixels at a zoom of 1.
namespace metrics {
inline constexpr double cellHeight = 23;
inline constexpr double sliceHeight = 19;
/// Between separate allocations.
inline constexpr double blockGap = 4;
inline constexpr double lineHeight = 17;
inline constexpr double indexHeight = 14;
inline constexpr double rulerHeight = 20;
inline constexpr double pointerHeight = 19;
inline constexpr double pointerLineHeight = 22;
/// Between the nodes of a chain, for the arrows.
inline constexpr double linkGap = 14;
/// An arrow that ends at its target's name.
inline constexpr double stubLength = 22;
/// Out-of-bounds bytes beside a row.
inline constexpr double strayWidth = 28;
inline constexpr double labelGap = 6;
inline constexpr double margin = 14;
inline constexpr double gutter = 28;
inline constexpr std::size_t slicesShown = 5;
} // namespace metrics

/// The fixed places of a figure's parts.
struct FigureFrame {
    /// Its text starts here, and may be this wide.
    double left = 0;
    double width = 0;
    /// From `left` to the edge of the panel.
    double room = 0;
    /// All the cells, padding apart.
    QRectF body;
    double footerTop = 0;
    double cellWidth = 0;
    double paddingWidth = 0;
    /// Room for row offsets before the cells, or for slot indices beside a table.
    double labelWidth = 0;
    double tableLeft = 0;
    double farTableLeft = 0;
    double slotWidth = 0;
    /// Between its rows, where they are separate blocks.
    double gap = 0;
    std::size_t rowBudget = 0;
    /// Whether its columns are labelled.
    bool indexed = false;
    /// The footer's place while nothing out of bounds is drawn under the cells.
    double nearFooterTop = 0;
};

struct BandFrame {
    double top = 0;
    double bottom = 0;
    double titleTop = 0;
    double rulerTop = 0;
    double indexTop = 0;
    /// Of a pointer variable's slot.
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

    /// The most detail that `room` can show without making the text small.
    static Geometry fitting(const Plan& plan, QSizeF room, bool paddingToScale);

    [[nodiscard]] const Detail& detail() const { return m_detail; }
    [[nodiscard]] const std::vector<BandFrame>& bands() const { return m_bands; }
    [[nodiscard]] QSizeF size() const { return m_size; }
    [[nodiscard]] double divide() const { return m_divide; }

    /// Across as many of these bands as fit this height, taken in their order: the first at least.
    [[nodiscard]] QRectF spanOf(const std::vector<std::size_t>& bands, double room) const;

private:
    Detail m_detail;
    std::vector<BandFrame> m_bands;
    QSizeF m_size;
    double m_divide = 0;
};

} // namespace strideview
