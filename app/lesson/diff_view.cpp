#include "app/lesson/diff_view.h"

#include "app/lesson/line_diff.h"
#include "app/lesson/markup.h"
#include "app/look/theme.h"

#include <QAbstractTextDocumentLayout>

namespace strideview {
namespace {

bool inWord(const QString& text, qsizetype index) {
    return index >= 0 && index < text.size() &&
           (text[index].isLetterOrNumber() || text[index] == '_');
}

/// `line`, with the words stressed in which it differs from `other`.
QString withDifferenceStressed(const QString& line, const QString& other, const QColor& colour) {
    qsizetype begin =
        std::mismatch(line.begin(), line.end(), other.begin(), other.end()).first - line.begin();
    qsizetype end = line.rend() - std::mismatch(line.rbegin(), line.rend() - begin, other.rbegin(),
                                                other.rend() - begin)
                                      .first;
    while (inWord(line, begin - 1) && inWord(line, begin)) {
        --begin;
    }
    while (inWord(line, end - 1) && inWord(line, end)) {
        ++end;
    }
    return line.left(begin).toHtmlEscaped() +
           stressed(line.mid(begin, end - begin).toHtmlEscaped(), colour) +
           line.mid(end).toHtmlEscaped();
}

struct Side {
    QStringList lines;
    QString sign;
    QColor colour;

    [[nodiscard]] QString cells(int number, bool changed, const QString& other) const {
        const Theme& theme = Theme::current();
        const bool marked = changed && number > 0;
        const QString line = lines.value(number - 1);
        const QString tint = (marked ? theme.faded(colour, 0.13) : theme.window).name();
        return QString("<td width='6%' align='right' bgcolor='%1' style='color:%2; "
                       "white-space:pre'>%3</td><td width='44%' bgcolor='%1' "
                       "style='white-space:pre-wrap'>")
                   .arg(tint, theme.quietText.name(),
                        number > 0 ? QString::number(number) + " " +
                                         (marked ? stressed(sign, colour) : " ") + " "
                                   : QString()) +
               (marked ? withDifferenceStressed(line, other, colour) : line.toHtmlEscaped()) +
               "</td>";
    }
};

} // namespace

DiffView::DiffView() {
    setObjectName("diff");
    setAccessibleName("The changed lines: the broken program on the left, the mended on the right");
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &QWidget::updateGeometry);
}

QSize DiffView::sizeHint() const {
    return document()->size().toSize() + QSize(0, 2);
}

void DiffView::showDiff(const QString& before, const QString& after, int pixelSize, int context) {
    const Theme& theme = Theme::current();
    const Side left{before.split('\n'), "−", theme.danger};
    const Side right{after.split('\n'), "+", theme.success};
    const std::vector<DiffRow> rows = diffLines(before, after);
    QString table;
    std::optional<qsizetype> lastShown;
    for (qsizetype index = 0; index < std::ssize(rows); ++index) {
        if (std::none_of(rows.begin() + std::max<qsizetype>(index - context, 0),
                         rows.begin() + std::min(index + context + 1, qsizetype{std::ssize(rows)}),
                         std::mem_fn(&DiffRow::changed))) {
            continue;
        }
        if (lastShown && *lastShown + 1 < index) {
            table +=
                QString("<tr><td colspan='4' bgcolor='%1' style='font-size:2px'>&nbsp;</td></tr>")
                    .arg(theme.border.name());
        }
        lastShown = index;
        const DiffRow& row = rows[static_cast<std::size_t>(index)];
        table += "<tr>" + left.cells(row.before, row.changed, right.lines.value(row.after - 1)) +
                 right.cells(row.after, row.changed, left.lines.value(row.before - 1)) + "</tr>";
    }
    setFont(monoFont(pixelSize));
    setHtml(lastShown ? "<table width='100%' cellspacing='0'>" + table + "</table>"
                      : "<p align='center'>The two programs are the same.</p>");
}

} // namespace strideview
