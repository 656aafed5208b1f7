#include "app/style/theme.h"

#include <algorithm>

namespace strideview {
namespace {

const Theme* currentTheme = nullptr;

QFont makeFont(const char* family, QFont::StyleHint hint, int pixelSize, bool bold) {
    QFont font(family);
    font.setStyleHint(hint);
    font.setPixelSize(pixelSize);
    font.setBold(bold);
    font.setHintingPreference(QFont::PreferNoHinting);
    // Scripts that need shaping still get it; for digits it would be a third of a repaint.
    font.setStyleStrategy(
        static_cast<QFont::StyleStrategy>(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    return font;
}

QColor mix(const QColor& from, const QColor& to, double share) {
    const auto between = [t = std::clamp(share, 0.0, 1.0)](int low, int high) {
        return qRound(low + (high - low) * t);
    };
    return {between(from.red(), to.red()), between(from.green(), to.green()),
            between(from.blue(), to.blue())};
}

} // namespace

const Theme& Theme::light() {
    static const Theme theme{.window = 0xffffff,
                             .bar = 0xf8fafc,
                             .border = 0xd5dbe5,
                             .text = 0x1a2233,
                             .quietText = 0x5a6880,
                             .accent = 0x0072b2,
                             .onAccent = 0xffffff,
                             .accentTint = 0xdcecf7,
                             .hostPanel = 0xf2f5fd,
                             .devicePanel = 0xf1f8f4,
                             .cellBorder = 0x94a1b6,
                             .valueLow = 0xe6f2fb,
                             .valueHigh = 0x7ab8e6,
                             .pointer = 0x6238bd,
                             .pointerTint = 0xece5f9,
                             .moved = 0xdd8f00,
                             .movedTint = 0xfde3ad,
                             .danger = 0xc23a12,
                             .dangerTint = 0xfdeee8,
                             .success = 0x00714f,
                             .number = 0x935400};
    return theme;
}

const Theme& Theme::dark() {
    static const Theme theme{.window = 0x12161e,
                             .bar = 0x191f2a,
                             .border = 0x343e50,
                             .text = 0xe8edf5,
                             .quietText = 0x9daac0,
                             .accent = 0x56b4e9,
                             .onAccent = 0x0c1620,
                             .accentTint = 0x1d3a4f,
                             .hostPanel = 0x1a2131,
                             .devicePanel = 0x172622,
                             .cellBorder = 0x5d6c85,
                             .valueLow = 0x1d3044,
                             .valueHigh = 0x2470a8,
                             .pointer = 0xbfa3ff,
                             .pointerTint = 0x312752,
                             .moved = 0xf2ab26,
                             .movedTint = 0x6b4b0e,
                             .danger = 0xff8b63,
                             .dangerTint = 0x42231a,
                             .success = 0x62d2a2,
                             .number = 0xf0c274};
    return theme;
}

const Theme& Theme::current() {
    return currentTheme != nullptr ? *currentTheme : light();
}

void Theme::setCurrent(const Theme& theme) {
    currentTheme = &theme;
}

QColor Theme::valueColour(double position) const {
    return mix(valueLow, valueHigh, position);
}

QColor Theme::faded(const QColor& colour, double opacity) const {
    return mix(mix(hostPanel, devicePanel, 0.5), colour, opacity);
}

QFont monoFont(int pixelSize, bool bold) {
    return makeFont("DejaVu Sans Mono", QFont::Monospace, pixelSize, bold);
}

QFont sansFont(int pixelSize, bool bold) {
    return makeFont("DejaVu Sans", QFont::SansSerif, pixelSize, bold);
}

} // namespace strideview
