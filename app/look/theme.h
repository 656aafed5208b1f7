#pragma once

#include <QColor>
#include <QFont>

namespace strideview {

/// Blue, orange, violet and vermilion stay apart for colour-blind readers; each also has a shape
/// or a pattern of its own in the picture.
struct Theme {
    QColor window;
    QColor bar;
    QColor border;
    QColor text;
    QColor quietText;
    QColor accent;
    QColor onAccent;
    QColor accentTint;
    QColor hostPanel;
    QColor devicePanel;
    QColor cellBorder;
    QColor valueLow;
    QColor valueHigh;
    QColor pointer;
    QColor pointerTint;
    QColor moved;
    QColor movedTint;
    QColor danger;
    QColor dangerTint;
    QColor success;
    /// Numbers in source code.
    QColor number;

    static const Theme& light();
    static const Theme& dark();
    /// The window's.
    static const Theme& current();

    /// `position` runs from 0 to 1.
    [[nodiscard]] QColor valueColour(double position) const;
    /// As if drawn at this opacity on a panel. Truly translucent text is several times slower.
    [[nodiscard]] QColor faded(const QColor& colour, double opacity) const;
};

/// Restyles the whole application.
void applyTheme(const Theme& theme);

/// Unhinted, so that text keeps its width in proportion at every zoom.
QFont monoFont(int pixelSize, bool bold = false);
QFont sansFont(int pixelSize, bool bold = false);

} // namespace strideview
