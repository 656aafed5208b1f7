#pragma once

#include "app/steps/scene/excerpt.h"
#include "core/trace/narration.h"

#include <QImage>

namespace strideview {

struct PictureOptions {
    bool paddingToScale = false;
    HiddenParts hidden{};
    /// If empty, the trace's own title is used.
    QString title{};
    /// If not empty, this plain text gets a card of its own at the bottom.
    QString remark{};
};

/// A step as a page of its own: title, all of memory, the legend, the call with its caption, and
/// the finding on show.
class Picture {
public:
    Picture(const Plan& plan, const FrameState& state, PictureOptions options);

    /// In scene units.
    [[nodiscard]] QSizeF size() const;
    void paint(QPainter& painter, const Theme& theme) const;
    /// Renders the picture at two pixels for each scene unit.
    [[nodiscard]] QImage image(const Theme& theme) const;

private:
    [[nodiscard]] const Finding* finding() const;

    const Plan& m_plan;
    FrameState m_state;
    PictureOptions m_options;
    Step m_step;
    Geometry m_geometry;
    Narration m_narration;
    Excerpt m_excerpt;
    LegendMarks m_marks;
    QRectF m_panels;
    QRectF m_legend;
    QRectF m_caption;
    QRectF m_finding;
    QRectF m_remark;
};

QImage drawPicture(const Plan& plan, const FrameState& state, bool paddingToScale,
                   const Theme& theme);

/// Replaces the file whole or not at all.
void savePng(const QImage& image, const QString& path);

} // namespace strideview
