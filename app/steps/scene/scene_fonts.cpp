#include "app/steps/scene/scene_fonts.h"

#include "app/style/theme.h"

#include <QFontMetricsF>

namespace strideview {
namespace {

/// A new QFont looks its face up on first use, which is too slow to repeat for each cell.
struct Fonts {
    QFont heading = sansFont(12, true);
    QFont note = sansFont(12);
    QFont smallNote = sansFont(11);
    QFont title = monoFont(13, true);
    QFont value = monoFont(13);
    QFont code = monoFont(12);
    QFont label = monoFont(11);
};

const Fonts& fonts() {
    // A font holds the face of the thread that used it last, and exports run beside the window.
    thread_local const Fonts all;
    return all;
}

} // namespace

const QFont& fontOf(TextLook look) {
    switch (look) {
    case TextLook::Heading:
    case TextLook::Alarm:
        return fonts().heading;
    case TextLook::Note:
        return fonts().note;
    case TextLook::Title:
        return fonts().title;
    case TextLook::Label:
        return fonts().label;
    case TextLook::Formula:
    case TextLook::Numbers:
    case TextLook::Target:
        break;
    }
    return fonts().code;
}

const QFont& fontOf(CellLook look) {
    switch (look) {
    case CellLook::Value:
    case CellLook::NotFinite:
    case CellLook::NeverWritten:
        return fonts().value;
    case CellLook::NotRecorded:
    case CellLook::Slice:
    case CellLook::Fold:
    case CellLook::ColumnFold:
    case CellLook::Opaque:
    case CellLook::Padding:
        return fonts().smallNote;
    default:
        return fonts().code;
    }
}

double textWidth(const QString& text, const QFont& font) {
    return QFontMetricsF(font).horizontalAdvance(text) + 2;
}

double widthOf(const QString& text, TextLook look) {
    return textWidth(text, fontOf(look));
}

QRectF inkOf(const SceneText& text) {
    const double spare = text.rect.width() - textWidth(text.text, fontOf(text.look));
    const double before = text.alignment == Qt::AlignLeft    ? 0
                          : text.alignment == Qt::AlignRight ? spare
                                                             : spare / 2;
    return text.rect.adjusted(before, 0, before - spare, 0);
}

QString fitted(const QString& text, const QFont& font, double width) {
    return textWidth(text, font) <= width + 0.01
               ? text
               : QFontMetricsF(font).elidedText(text, Qt::ElideRight, width - 2);
}

} // namespace strideview
