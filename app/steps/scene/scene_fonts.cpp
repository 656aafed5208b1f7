#include "app/steps/scene/scene_fonts.h"

#include "app/look/theme.h"

#include <QFontMetricsF>

namespace strideview {

QFont fontOf(TextLook look) {
    switch (look) {
    case TextLook::Heading:
        return sansFont(12, true);
    case TextLook::Note:
        return sansFont(12);
    case TextLook::Title:
        return monoFont(13, true);
    case TextLook::Label:
        return monoFont(11);
    case TextLook::Formula:
    case TextLook::Numbers:
        break;
    }
    return monoFont(12);
}

QFont fontOf(CellLook look) {
    switch (look) {
    case CellLook::Value:
    case CellLook::NotFinite:
    case CellLook::NeverWritten:
        return monoFont(13);
    case CellLook::NotRecorded:
    case CellLook::Slice:
    case CellLook::Fold:
        return sansFont(11);
    default:
        return monoFont(12);
    }
}

double textWidth(const QString& text, const QFont& font) {
    return QFontMetricsF(font).horizontalAdvance(text) + 2;
}

} // namespace strideview
