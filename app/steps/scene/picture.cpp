#include "app/steps/scene/picture.h"

#include "app/steps/scene/finding_text.h"
#include "app/steps/scene/legend.h"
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

/// Returns the card's height, which is all that it does without a painter.
double paintFinding(QPainter* painter, const QRectF& card, const Finding& finding,
                    const Theme& theme) {
    constexpr double headingWidth = 130;
    constexpr double titleLine = 30;
    const QRectF inner = card.adjusted(pageMargin, 6, -pageMargin, 0);
    const QFont font = sansFont(14);
    if (painter != nullptr) {
        const QRectF line(inner.topLeft(), QSizeF(inner.width(), titleLine));
        QRectF used;
        paintFindingFrame(*painter, card, finding, theme);
        painter->setFont(monoFont(12));
        painter->setPen(theme.quietText);
        painter->drawText(line, Qt::AlignRight | Qt::AlignVCenter, findingKind(finding), &used);
        paintFindingTitle(*painter, line.adjusted(0, 0, -used.width() - pageMargin, 0), finding,
                          theme);
    }
    QRectF room(inner.left() + headingWidth, inner.top() + titleLine + 2,
                inner.width() - headingWidth, 0);
    for (const auto& [heading, text] : findingRows(finding)) {
        if (text.isEmpty()) {
            continue;
        }
        room.setHeight(QFontMetricsF(font).boundingRect(room, Qt::TextWordWrap, text).height());
        if (painter != nullptr) {
            painter->setFont(sansFont(13, true));
            painter->setPen(theme.quietText);
            painter->drawText(room.translated(-headingWidth, 1), Qt::TextDontClip, heading);
            painter->setFont(font);
            painter->setPen(theme.text);
            painter->drawText(room, Qt::TextWordWrap | Qt::TextDontClip, text);
        }
        room.translate(0, room.height() + 7);
    }
    return room.top() + 4 - card.top();
}

/// The scene's top and bottom on the page: all of it or, of a program's long picture, the bands
/// around the step's own.
std::pair<double, double> shownPart(const Plan& plan, const Geometry& geometry, const Step& step,
                                    const FrameState& state) {
    constexpr double reach = 2000;
    if (!plan.ofProgram() || geometry.size().height() <= 2 * reach) {
        return {0, geometry.size().height()};
    }
    const std::vector<std::size_t> wanted = wantedBands(plan, step, state);
    const std::vector<BandFrame>& bands = geometry.bands();
    const double middle = bands[wanted.empty() ? 0 : wanted.front()].top;
    const auto first = std::ranges::lower_bound(bands, middle - reach, {}, &BandFrame::top);
    const auto after = std::ranges::upper_bound(bands, middle + reach, {}, &BandFrame::top);
    return {first->top, std::prev(after)->bottom};
}

} // namespace

QImage drawPicture(const Plan& plan, const FrameState& state, bool paddingToScale,
                   const Theme& theme) {
    const Trace& trace = plan.trace();
    const Geometry geometry(plan, {9, 8, paddingToScale});
    const Step step = trace.step(state.position.step);
    const auto [top, bottom] = shownPart(plan, geometry, step, state);
    const QRectF panels(pageMargin, titleHeight, std::max(geometry.size().width(), 980.0),
                        panelHeaderHeight + bottom - top);
    const QRectF legend(panels.bottomLeft(), QSizeF(panels.width(), legendHeight(&plan)));
    const QRectF caption(legend.bottomLeft(), QSizeF(panels.width(), captionHeight));
    const Finding* finding = state.finding(step);
    QRectF card = caption;
    if (finding != nullptr) {
        card.translate(0, captionHeight + 8);
        card.setHeight(paintFinding(nullptr, card, *finding, theme));
    }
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

    QPainter painter(&image);
    painter.scale(pixelsPerUnit, pixelsPerUnit);
    paintRow(painter, {pageMargin, 0, panels.width(), titleHeight}, trace.header().title,
             sansFont(14, true),
             fmt::format("{}Step {} of {}",
                         bottom - top < geometry.size().height() ? "Part of the picture · " : "",
                         grouped(state.position.step + 1), grouped(trace.stepCount())),
             theme);
    const QPointF origin(panels.center().x() - geometry.size().width() / 2,
                         panels.top() + panelHeaderHeight - top);
    paintPanels(painter, panels, origin.x() + geometry.divide(),
                QString::fromStdString(trace.header().device), theme);
    paintLegend(painter, legend, &plan, theme);
    paintCaption(painter, caption, narrate(trace, step, state.position.row, state.position.step),
                 theme);
    if (finding != nullptr) {
        paintFinding(&painter, card, *finding, theme);
    }
    painter.setClipRect(panels.adjusted(0, panelHeaderHeight, 0, 0));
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
