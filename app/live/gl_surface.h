#pragma once

#include "kernels/interop_texture.h"

#include <QOpenGLWidget>
#include <functional>

class QOpenGLTexture;
class QOpenGLTextureBlitter;

namespace strideview {

/// Shows a texture that is filled either by CUDA or from the host. Drawing only shows the texture,
/// because grabbing the frame buffer draws again.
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
    void prepareTexture(QSize size);
    void release();

    std::function<void(QPainter&)> m_overlay;
    std::unique_ptr<QOpenGLTextureBlitter> m_blitter;
    std::unique_ptr<QOpenGLTexture> m_texture;
    std::unique_ptr<InteropTexture> m_interop;
};

} // namespace strideview
