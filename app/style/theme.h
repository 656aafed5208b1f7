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
    /// The colour of numbers in source code.
    QColor number;

    static const Theme& light();
    static const Theme& dark();
    /// The theme that the window is shown in. It is the light one until setCurrent() is called.
    static const Theme& current();
    /// Keeps a reference to `theme`. Widgets change only when applyTheme() is called.
    static void setCurrent(const Theme& theme);

    /// Blends from valueLow to valueHigh as `position` runs from 0 to 1.
    [[nodiscard]] QColor valueColour(double position) const;
    /// The opaque colour that `colour` would have if drawn on a panel at this opacity. Truly
    /// translucent text is several times slower to draw.
    [[nodiscard]] QColor faded(const QColor& colour, double opacity) const;
};

// These fonts are not hinted, so that text keeps its width in proportion at every zoom.
QFont monoFont(int pixelSize, bool bold = false);
QFont sansFont(int pixelSize, bool bold = false);

} // namespace strideview
