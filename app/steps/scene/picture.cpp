#include "app/steps/scene/picture.h"

#include "app/steps/scene/scene_builder.h"
#include "app/steps/scene/scene_painter.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/output_file.h"
#include "core/trace/narration.h"

#include <QBuffer>
#include <QPainter>
#include <fmt/core.h>

namespace strideview {
namespace {

constexpr double pageMargin = 14;
constexpr double titleHeight = 36;
constexpr double legendHeight = 28;
constexpr double captionHeight = 88;
constexpr double pixelsPerUnit = 2;
constexpr double mostPixels = 64e6;

void paintRow(QPainter& painter, const QRectF& rect, const std::string& left, const QFont& font,
              const std::string& right, const Theme& theme) {
    QRectF used;
    painter.setFont(sansFont(12));
    painter.setPen(theme.quietText);
    painter.drawText(rect, Qt::AlignRight | Qt::AlignVCenter, QString::fromStdString(right), &used);
    painter.setFont(font);
    painter.setPen(theme.text);
    const auto room = static_cast<int>(rect.width() - used.width() - pageMargin);
    painter.drawText(
        rect, Qt::AlignVCenter | Qt::TextSingleLine,
        painter.fontMetrics().elidedText(QString::fromStdString(left), Qt::ElideRight, room));
}

void paintCaption(QPainter& painter, const QRectF& card, const Narration& narration,
                  const Theme& theme) {
    painter.setPen(theme.border);
    painter.setBrush(theme.bar);
    painter.drawRoundedRect(card, 8, 8);
    const QRectF inner = card.adjusted(pageMargin, 8, -pageMargin, -4);
    paintRow(painter, {inner.topLeft(), QSizeF(inner.width(), 26)}, narration.call,
             monoFont(13, true), narration.result, theme);
    painter.setFont(sansFont(14));
    painter.drawText(inner.adjusted(0, 32, 0, 0), Qt::TextWordWrap,
                     QString::fromStdString(narration.caption));
}

} // namespace

QImage drawPicture(const Plan& plan, const FrameState& state, bool paddingToScale,
                   const Theme& theme) {
    const Trace& trace = plan.trace();
    const Geometry geometry(plan, {9, 8, paddingToScale});
    const QRectF panels(pageMargin, titleHeight, std::max(geometry.size().width(), 980.0),
                        panelHeaderHeight + geometry.size().height());
    const QRectF legend(panels.bottomLeft(), QSizeF(panels.width(), legendHeight));
    const QRectF card(legend.bottomLeft(), QSizeF(panels.width(), captionHeight));
    const QSizeF pixels =
        QSizeF(card.right() + pageMargin, card.bottom() + pageMargin) * pixelsPerUnit;
    if (pixels.width() * pixels.height() > mostPixels) {
        throw Error("the picture would pass the limit of 64 million pixels");
    }
    QImage image(pixels.toSize(), QImage::Format_RGB32);
    if (image.isNull()) {
        throw std::bad_alloc();
    }
    image.fill(theme.window);

    const Step step = trace.step(state.position.step);
    QPainter painter(&image);
    painter.scale(pixelsPerUnit, pixelsPerUnit);
    paintRow(
        painter, {pageMargin, 0, panels.width(), titleHeight}, trace.header().title,
        sansFont(14, true),
        fmt::format("Step {} of {}", grouped(state.position.step + 1), grouped(trace.stepCount())),
        theme);
    const QPointF origin(panels.center().x() - geometry.size().width() / 2,
                         panels.top() + panelHeaderHeight);
    paintPanels(painter, panels, origin.x() + geometry.divide(),
                QString::fromStdString(trace.header().device), theme);
    paintLegend(painter, legend, theme);
    paintCaption(painter, card, narrate(trace, step, state.position.row), theme);
    painter.translate(origin);
    const QRectF visible = panels.translated(-origin);
    paintScene(painter, buildScene(plan, geometry, step, state, visible), visible, theme);
    return image;
}

void savePng(const QImage& image, const QString& path) {
    OutputFile file(path);
    QBuffer png;
    if (!image.save(&png, "PNG")) {
        throw Error("the picture cannot be encoded as PNG");
    }
    file.write(std::as_bytes(std::span(png.data().constData(), png.data().size())));
    file.commit();
}

} // namespace strideview
