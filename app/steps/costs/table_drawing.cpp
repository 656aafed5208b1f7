#include "app/steps/costs/table_drawing.h"

#include "core/trace/cost_summary.h"

#include <algorithm>

namespace strideview {
namespace {

/// The rectangles of the columns in a row at the top of a drawing.
struct CostsColumns {
    QRectF line;
    QRectF access;
    QRectF takes;
    QRectF bar;
    QRectF least;
    QRectF lanes;
};

CostsColumns costsColumnsOf(const CostsTable& table, double width) {
    constexpr double between = 10;
    const auto widest = [&](QString CostsRow::* field, CostsTextLook look) {
        QString longest;
        for (const CostsRow& row : table.rows) {
            longest = (row.*field).size() > longest.size() ? row.*field : longest;
        }
        return widthOf(longest, look);
    };
    const double line =
        std::clamp(widest(&CostsRow::line, CostsTextLook::Code), 32.0, 0.2 * width + 32);
    const double takes = widthOf("88.8 sectors", CostsTextLook::Plain);
    const double least = widthOf("Least", CostsTextLook::Heading);
    const double lanes = widthOf("Lanes", CostsTextLook::Heading);
    const double flexible =
        std::max(width - 2 * costsInset - 5 * between - line - takes - least - lanes, 60.0);
    const double access = std::min(
        std::max(widest(&CostsRow::access, CostsTextLook::Code), 0.45 * flexible), flexible - 30);
    double left = costsInset;
    const auto next = [&left](double columnWidth) {
        return QRectF(std::exchange(left, left + columnWidth + between), 0, columnWidth,
                      costsRowHeight);
    };
    return {next(line),  next(access), next(takes), next(flexible - access),
            next(least), next(lanes)};
}

void addCostsBar(CostsDrawing& drawing, const QRectF& room, double neededShare) {
    const QRectF bar = room.adjusted(0, 5, 0, -5);
    if (neededShare < 1) {
        drawing.boxes.push_back({bar, CostsBoxLook::WastedShare});
    }
    drawing.boxes.push_back(
        {{bar.topLeft(), QSizeF(std::max(bar.width() * neededShare, 3.0), bar.height())},
         CostsBoxLook::NeededShare});
}

} // namespace

CostsDrawing drawCostsHeadings(const CostsTable& table, double width) {
    const CostsColumns columns = costsColumnsOf(table, width);
    const QRectF takes = columns.takes | columns.bar;
    const QString inFull = "Each warp’s request takes";
    constexpr auto look = CostsTextLook::Heading;
    CostsDrawing drawing{{width, costsRowHeight}};
    drawing.addText(columns.line, "Line", look);
    drawing.addText(columns.access, "Access", look);
    drawing.addText(takes, widthOf(inFull, look) <= takes.width() ? inFull : "A request takes",
                    look);
    drawing.addText(columns.least, "Least", look, Qt::AlignRight);
    drawing.addText(columns.lanes, "Lanes", look, Qt::AlignRight);
    return drawing;
}

CostsDrawing drawCostsRows(const CostsTable& table, double width, std::size_t first,
                           std::size_t count, std::optional<std::size_t> picked) {
    using enum CostsTextLook;
    const CostsColumns columns = costsColumnsOf(table, width);
    CostsDrawing drawing{{width, 0}};
    for (std::size_t index = first; index < std::min(first + count, table.rows.size()); ++index) {
        const CostsRow& row = table.rows[index];
        CostsDrawing line{{width, costsRowHeight}};
        if (picked == index) {
            line.boxes.push_back({{2, 0, width - 4, costsRowHeight}, CostsBoxLook::PickedRow});
        }
        line.addText(columns.line, row.line, Code);
        line.addText(columns.access, row.access, Code);
        line.addText(columns.takes, row.takes, row.neededShare < 1 ? Wasteful : Plain);
        addCostsBar(line, columns.bar, row.neededShare);
        line.addText(columns.least, row.least, Plain, Qt::AlignRight);
        line.addText(columns.lanes, row.activeLanes, Plain, Qt::AlignRight);
        drawing.append(line);
    }
    return drawing;
}

CostsDrawing drawCostsSummary(const CostsTable& table, double width, const QString& comparison) {
    using enum CostsTextLook;
    CostsDrawing drawing{{width, 6}};
    if (table.rows.empty()) {
        drawing.appendParagraph(table.verdict, Plain);
        drawing.appendParagraph(table.reservation, Plain);
        return drawing;
    }
    drawing.appendParagraph(table.verdict, table.ideal ? Good : Wasteful);
    drawing.appendParagraph(comparison, Plain);
    drawing.appendParagraph(table.reservation, Plain);
    for (const QString& total : table.totals) {
        drawing.appendParagraph(total, Quiet);
    }
    drawing.appendParagraph(QString::fromUtf8(QByteArrayView(costsDisclaimer)), Quiet);
    return drawing;
}

CostsDrawing drawCostsCaveats(const CostsTable& table, double width, const QString& comparison) {
    CostsDrawing drawing{{width, 0}};
    drawing.appendParagraph(comparison, CostsTextLook::Plain);
    drawing.appendParagraph(table.reservation + " Counts for the source as written, not times.",
                            CostsTextLook::Quiet);
    return drawing;
}

} // namespace strideview
