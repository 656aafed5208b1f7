#pragma once

#include "app/live/live_controller.h"
#include "app/look/view.h"

class QLabel;

namespace strideview {

class ColourBar;
class GlyphButton;
class LiveOptions;
class ResidualChart;

/// Runs a kernel on the source and shows the matrix as it changes on the device.
class LiveView : public View {
    Q_OBJECT

public:
    explicit LiveView(SurfaceChoice surface, QWidget* parent = nullptr);

    [[nodiscard]] LiveController& controller() { return m_controller; }
    [[nodiscard]] LiveCanvas& canvas() const { return *m_canvas; }

    [[nodiscard]] QWidget* sidePanel() const override;
    [[nodiscard]] QString status() const override;
    bool handleKey(const QKeyEvent& event) override;
    [[nodiscard]] std::function<QImage()> pictureMaker() override;

protected:
    void rebuild() override;
    void hideEvent(QHideEvent* event) override;

private:
    QLayout* makeControls();
    void toggleRunning();
    void showNothing(const QString& reason);
    void refresh();
    [[nodiscard]] QString progressText() const;

    LiveCanvas* m_canvas;
    LiveController m_controller;
    LiveOptions* m_options;
    ColourBar* m_colourBar;
    ResidualChart* m_chart;
    GlyphButton* m_run = nullptr;
    QLabel* m_progress;
    QLabel* m_rates;
    QLabel* m_hover;
    /// The chart is slow to lay out, so it follows a few times a second.
    QTimer m_chartTimer;
};

} // namespace strideview
