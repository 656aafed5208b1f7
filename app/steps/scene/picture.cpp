#include "app/steps/scene/picture.h"

#include "app/steps/scene/finding_text.h"
#include "app/steps/scene/fitting.h"
#include "app/steps/scene/legend.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/output_file.h"

#include <QBuffer>
#include <QPainter>
#include <fmt/core.h>

namespace strideview {
namespace {

constexpr double pageMargin = 14;
constexpr double titleHeight = 36;
constexpr double captionHeight = 88;
constexpr double cardGap = 8;
constexpr double pixelsPerUnit = 2;
constexpr double mostPixels = 64e6;

double wrappedHeight(const QString& text, double width) {
    return QFontMetricsF(sansFont(14))
        .boundingRect({0, 0, width, 0}, Qt::TextWordWrap, text)
        .height();
}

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

/// Paints a finding's card and returns its height. With a null painter it only measures.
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
        room.setHeight(wrappedHeight(text, room.width()));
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

} // namespace

Picture::Picture(const Plan& plan, const FrameState& state, PictureOptions options)
    : m_plan(plan),
      m_state(state),
      m_options(std::move(options)),
      m_step(plan.trace().step(state.position.step)),
      m_geometry(plan, {9, 8, m_options.paddingToScale, budgetsForThread(plan, m_step, state)}),
      m_narration(narrate(plan.trace(), m_step, state.position.row, state.position.step)),
      m_excerpt(excerptAround(plan, m_geometry, m_step, state)),
      m_marks(legendMarksIn(MemoryView{plan, m_geometry, state, m_excerpt, m_options.hidden})),
      m_panels(pageMargin, titleHeight, std::max(m_geometry.size().width(), 980.0),
               m_excerpt.height()) {
    if (m_options.hidden.values) {
        m_narration.result.clear();
        m_narration.caption.clear();
    }
    const auto below = [](const QRectF& above, double distance, double height) {
        return QRectF(above.left(), above.bottom() + distance, above.width(), height);
    };
    const auto heightOf = [this](const QString& text) {
        return wrappedHeight(text, m_panels.width() - 2 * pageMargin);
    };
    m_legend = below(m_panels, 0, legendHeight(m_marks, m_panels.width()));
    m_caption =
        below(m_legend, 0,
              std::max(captionHeight, 52 + heightOf(QString::fromStdString(m_narration.caption))));
    m_finding = below(m_caption, 0, 0);
    if (const Finding* shown = finding()) {
        m_finding = below(m_caption, cardGap, 0);
        m_finding.setHeight(paintFinding(nullptr, m_finding, *shown, Theme::light()));
    }
    m_remark = m_options.remark.isEmpty()
                   ? below(m_finding, 0, 0)
                   : below(m_finding, cardGap, heightOf(m_options.remark) + 2 * pageMargin);
}

const Finding* Picture::finding() const {
    return m_options.hidden.hidesFinding() ? nullptr : m_state.finding(m_step);
}

QSizeF Picture::size() const {
    return {m_remark.right() + pageMargin, m_remark.bottom() + pageMargin};
}

void Picture::paint(QPainter& painter, const Theme& theme) const {
    const Trace& trace = m_plan.trace();
    painter.fillRect(QRectF({}, size()), theme.window);
    paintRow(painter, {pageMargin, 0, m_panels.width(), titleHeight},
             m_options.title.isEmpty() ? trace.header().title : m_options.title.toStdString(),
             sansFont(14, true),
             fmt::format("{}Step {} of {}", m_excerpt.whole ? "" : "Part of the picture · ",
                         grouped(m_state.position.step + 1), grouped(trace.stepCount())),
             theme);
    paintMemory(painter, m_panels, {m_plan, m_geometry, m_state, m_excerpt, m_options.hidden},
                theme);
    paintLegend(painter, m_legend, m_marks, theme);
    painter.setRenderHint(QPainter::Antialiasing);
    paintCaption(painter, m_caption, m_narration, theme);
    if (const Finding* shown = finding()) {
        paintFinding(&painter, m_finding, *shown, theme);
    }
    if (!m_options.remark.isEmpty()) {
        painter.setPen(theme.accent);
        painter.setBrush(theme.accentTint);
        painter.drawRoundedRect(m_remark, 8, 8);
        painter.setFont(sansFont(14));
        painter.setPen(theme.text);
        painter.drawText(m_remark.adjusted(pageMargin, pageMargin, -pageMargin, 0),
                         Qt::TextWordWrap, m_options.remark);
    }
}

QImage Picture::image(const Theme& theme) const {
    const QSizeF pixels = size() * pixelsPerUnit;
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
    paint(painter, theme);
    return image;
}

QImage drawPicture(const Plan& plan, const FrameState& state, bool paddingToScale,
                   const Theme& theme) {
    return Picture(plan, state, {.paddingToScale = paddingToScale}).image(theme);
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
