#pragma once

#include <QPlainTextEdit>

namespace strideview {

/// Wraps a long line further in than it starts, so that the shape of the code survives a narrow
/// pane. The plain layout ignores the indents of block formats.
class HangingLayout : public QPlainTextDocumentLayout {
public:
    using QPlainTextDocumentLayout::QPlainTextDocumentLayout;

    [[nodiscard]] QRectF blockBoundingRect(const QTextBlock& block) const override;
};

} // namespace strideview
