#include "app/lesson/markup.h"

#include "app/look/theme.h"

#include <QRegularExpression>

namespace strideview {

QString sentenceMarkup(const QString& text) {
    static const QRegularExpression code("`([^`]+)`");
    return text.toHtmlEscaped().replace(
        code, QString("<span style=\"font-family:'%1'; color:%2\">\\1</span>")
                  .arg(monoFont(1).family(), Theme::current().pointer.name()));
}

QString stressed(const QString& markup, const QColor& colour) {
    return QString("<b style=\"color:%1\">%2</b>").arg(colour.name(), markup);
}

} // namespace strideview
