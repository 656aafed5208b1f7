#pragma once

#include "app/steps/costs/costs_drawing.h"
#include "core/trace/trace.h"

#include <QImage>

namespace strideview {

struct CostsPictureOptions {
    /// The access whose warp is drawn, as an index into LaunchCosts::accesses. If there is none, it
    /// is the one that takes the most beyond its least.
    std::optional<std::size_t> access{};
    /// If not empty, this sentence follows the verdict.
    QString comparison{};
    /// If empty, the trace's own title is used.
    QString title{};
};

/// The costs of a launch as a page of its own: the table, the verdict, the totals and one warp. For
/// a launch that has no costs, the page says why. It keeps no reference to the trace.
class CostsPicture {
public:
    /// Throws an Error unless the step is a launch.
    CostsPicture(const Trace& trace, std::size_t step, const CostsPictureOptions& options = {});

    /// In scene units.
    [[nodiscard]] QSizeF size() const;
    void paint(QPainter& painter, const Theme& theme) const;
    /// Renders the picture at two pixels for each scene unit.
    [[nodiscard]] QImage image(const Theme& theme) const;
    [[nodiscard]] const CostsDrawing& drawing() const { return m_drawing; }

private:
    static constexpr double border = 14;

    CostsDrawing m_drawing;
};

} // namespace strideview
