#pragma once

#include "app/live/frame_texture.h"

#include <QOpenGLWidget>
#include <functional>

namespace strideview {

/// Shows a FrameTexture in a window. Drawing only shows the texture, because grabbing the frame
/// buffer draws again.
class GlSurface : public QOpenGLWidget {
    Q_OBJECT

public:
    /// `overlay` draws on top, in logical pixels.
    GlSurface(std::function<void(QPainter&)> overlay, QWidget* parent);
    ~GlSurface() override;

    /// Whether a context can be made here. A GlSurface must not be created otherwise.
    static bool available();

    /// Throws an Error with the reason if interop cannot be used.
    void paintOnDevice(ElementType type, const MatrixView& matrix, const Viewport& viewport);
    void upload(const QImage& pixels);

signals:
    /// There is a new context, so the picture has to be painted again.
    void contextCreated();

protected:
    void initializeGL() override;
    void paintGL() override;

private:
    void release();

    std::function<void(QPainter&)> m_overlay;
    std::unique_ptr<FrameTexture> m_texture;
};

} // namespace strideview
