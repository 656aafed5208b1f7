#pragma once

#include <QColor>
#include <QString>

namespace strideview {

/// A lesson's sentence as Qt's rich text: `this` is set as code, and nothing else is markup.
QString sentenceMarkup(const QString& text);

/// `markup` in bold and in a colour.
QString stressed(const QString& markup, const QColor& colour);

} // namespace strideview
