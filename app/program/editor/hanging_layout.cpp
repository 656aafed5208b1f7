#include "app/program/editor/hanging_layout.h"

#include <QTextBlock>

namespace strideview {
namespace {

void hang(QTextLayout& layout, const QString& text, const QFont& font) {
    const QTextLine first = layout.lineAt(0);
    const double left = first.x();
    const double width = first.width();
    const auto code = std::ranges::find_if_not(text, [](QChar c) { return c.isSpace(); });
    const double indent = std::min(first.cursorToX(static_cast<int>(code - text.begin())) - left +
                                       4 * QFontMetricsF(font).horizontalAdvance(u' '),
                                   width / 2);
    double top = 0;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        const double shift = line.lineNumber() == 0 ? 0 : indent;
        line.setLeadingIncluded(true);
        line.setLineWidth(width - shift);
        line.setPosition({left + shift, top});
        top += line.height();
    }
    layout.endLayout();
}

} // namespace

QRectF HangingLayout::blockBoundingRect(const QTextBlock& block) const {
    const QRectF plain = QPlainTextDocumentLayout::blockBoundingRect(block);
    QTextLayout* layout = block.layout();
    if (layout == nullptr || layout->lineCount() < 2 || layout->lineAt(0).width() <= 0 ||
        layout->lineAt(1).x() > layout->lineAt(0).x()) {
        return plain;
    }
    hang(*layout, block.text(), document()->defaultFont());
    if (layout->lineCount() != block.lineCount()) {
        QTextBlock(block).setLineCount(layout->lineCount());
        // Layout is lazy, so it happens in a const function, as in the base class.
        emit const_cast<HangingLayout*>(this)->documentSizeChanged(documentSize());
    }
    return QPlainTextDocumentLayout::blockBoundingRect(block);
}

} // namespace strideview
