#pragma once

#include "app/live/live_frame.h"
#include "app/look/pan_zoom_widget.h"

namespace strideview {

class GlSurface;

enum class SurfaceChoice : std::uint8_t {
    /// OpenGL where there is a GPU. Elsewhere it would only slow the window down.
    Auto,
    OpenGl,
    Raster,
};

/// The matrix as a picture: says which part to paint, and shows the frames that come back.
class LiveCanvas : public PanZoomWidget {
    Q_OBJECT

public:
    explicit LiveCanvas(SurfaceChoice surface, QWidget* parent = nullptr);

    /// Null if frames are drawn without OpenGL.
    [[nodiscard]] GlSurface* glSurface() const { return m_gl; }

    /// Shows `text` in place of the picture until the next frame.
    void setPlaceholder(const QString& text);
    /// Fits the picture if the shape is a new one.
    void setShape(const Shape& shape);
    void setSlice(std::size_t slice);
    void fit() override;

    /// Fills in what is to be painted and fetched.
    void describe(FrameRequest& request) const;
    /// Its pixels, if it has none, are in the GL surface's texture already.
    void present(LiveFrame frame);
    [[nodiscard]] const LiveFrame& frame() const { return m_frame; }

signals:
    void viewportChanged();
    void hoverChanged();

protected:
    void zoomAt(QPointF point, double factor) override;
    void panBy(QPointF distance) override;
    [[nodiscard]] bool wheelScrolls() const override { return false; }

    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    [[nodiscard]] QSizeF cells() const;
    [[nodiscard]] double fittingCellSize() const;
    [[nodiscard]] QPointF cellPointAt(QPointF point) const;
    void redraw();
    void paintOverlay(QPainter& painter) const;

    GlSurface* m_gl = nullptr;
    QString m_placeholder;
    LiveFrame m_frame;
    Shape m_shape;
    std::size_t m_slice = 0;
    bool m_fitted = true;
    /// In logical pixels.
    double m_cellSize = 1;
    /// In cells.
    QPointF m_centre;
    std::optional<QPointF> m_pointer;
};

} // namespace strideview
