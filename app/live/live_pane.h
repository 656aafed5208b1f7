#pragma once

#include "app/live/live_canvas.h"

class QLabel;
class QToolButton;

namespace strideview {

class ColourBar;

/// One picture with its title and its colour bar.
class LivePane : public QWidget {
    Q_OBJECT

public:
    LivePane(Subject subject, SurfaceChoice surface, QWidget* parent = nullptr);

    [[nodiscard]] LiveCanvas& canvas() const { return *m_canvas; }
    /// Catches up with the canvas's frame. `marked` tells the active one of several.
    void refresh(const QString& title, bool marked);

signals:
    void nonFiniteWanted();

private:
    LiveCanvas* m_canvas;
    QLabel* m_title;
    QLabel* m_facts;
    QToolButton* m_nonFinite;
    ColourBar* m_colourBar;
};

std::string_view nameOf(ComplexPart part);

} // namespace strideview
