#include "app/steps/costs/costs_picture.h"

#include "app/steps/costs/table_drawing.h"
#include "app/steps/costs/warp_drawing.h"
#include "core/base/error.h"
#include "core/base/text.h"

#include <QPainter>

namespace strideview {

CostsPicture::CostsPicture(const Trace& trace, std::size_t step, const CostsPictureOptions& options)
    : m_drawing{{760, 0}} {
    constexpr std::size_t mostRows = 200;
    const Step call = step < trace.stepCount() ? trace.step(step) : Step();
    if (!call.launch) {
        throw Error("step " + grouped(step + 1) + " is no launch, so it has no costs");
    }
    const Launch& launch = *call.launch;
    const CostsTable table = costsTableOf(trace, launch);
    const double width = m_drawing.size.width();
    const std::optional<std::size_t> picked = options.access.value_or(tooLarge) < table.rows.size()
                                                  ? options.access
                                                  : worstAccess(launch);

    const QString title =
        options.title.isEmpty() ? QString::fromStdString(trace.header().title) : options.title;
    m_drawing.appendParagraph(title +
                                  QString::fromStdString(" · costs of step " + grouped(step + 1)),
                              CostsTextLook::Heading);
    m_drawing.appendParagraph(QString::fromStdString(call.function), CostsTextLook::Code);
    m_drawing.size.rheight() += 8;
    if (!table.rows.empty()) {
        // Of a very long table, the rows around the picked one are shown.
        const std::size_t first = picked.value_or(0) / mostRows * mostRows;
        m_drawing.append(drawCostsHeadings(table, width));
        m_drawing.append(drawCostsRows(table, width, first, mostRows, picked));
        m_drawing.size.rheight() += 6;
    }
    if (table.rows.size() > mostRows) {
        m_drawing.appendParagraph(QString::fromStdString("This is a part of the " +
                                                         grouped(table.rows.size()) + " accesses."),
                                  CostsTextLook::Quiet);
    }
    m_drawing.append(drawCostsSummary(table, width, options.comparison));
    if (picked && launch.costs) {
        m_drawing.size.rheight() += 14;
        m_drawing.append(drawWarp(launch, launch.costs->accesses[*picked], width, 2));
    }
}

QSizeF CostsPicture::size() const {
    return m_drawing.size + QSizeF(2 * border, 2 * border);
}

void CostsPicture::paint(QPainter& painter, const Theme& theme) const {
    painter.save();
    painter.fillRect(QRectF({}, size()), theme.window);
    painter.translate(border, border);
    paintCostsDrawing(painter, m_drawing, theme);
    painter.restore();
}

QImage CostsPicture::image(const Theme& theme) const {
    QImage image((size() * 2).toSize(), QImage::Format_RGB32);
    if (image.isNull()) {
        throw std::bad_alloc();
    }
    image.fill(theme.window);
    QPainter painter(&image);
    painter.scale(2, 2);
    paint(painter, theme);
    return image;
}

} // namespace strideview
