#pragma once

#include <QWidget>
#include <optional>

namespace strideview {

/// The gestures that both pictures share: drag to pan, click, and zoom by wheel or keys.
class PanZoomWidget : public QWidget {
    Q_OBJECT

public:
    explicit PanZoomWidget(QWidget* parent = nullptr);

    void zoomBy(double factor) { zoomAt(QRectF(rect()).center(), factor); }
    virtual void fit() = 0;
    /// Plus, minus, and F or 0 to fit. False for any other key.
    bool handleZoomKey(int key);

protected:
    /// Positions and distances are in the widget's logical pixels.
    virtual void zoomAt(QPointF point, double factor) = 0;
    virtual void panBy(QPointF distance) = 0;
    virtual void clicked(QPointF /*point*/) {}
    /// Whether the wheel scrolls, and zooms only with Ctrl.
    [[nodiscard]] virtual bool wheelScrolls() const = 0;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    std::optional<QPointF> m_held;
    bool m_dragging = false;
};

} // namespace strideview
