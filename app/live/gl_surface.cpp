#include "app/live/gl_surface.h"

#include "app/style/theme.h"
#include "core/base/error.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QPainter>
#include <QScopeGuard>

namespace strideview {

GlSurface::GlSurface(std::function<void(QPainter&)> overlay, QWidget* parent)
    : QOpenGLWidget(parent), m_overlay(std::move(overlay)) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

GlSurface::~GlSurface() {
    release();
    if (context() != nullptr) {
        context()->disconnect(this);
    }
}

bool GlSurface::available() {
    QOpenGLContext context;
    QOffscreenSurface surface;
    surface.create();
    return context.create() && context.makeCurrent(&surface);
}

void GlSurface::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &GlSurface::release);
    m_texture = std::make_unique<FrameTexture>();
    emit contextCreated();
}

void GlSurface::release() {
    makeCurrent();
    m_texture.reset();
    doneCurrent();
}

void GlSurface::paintOnDevice(ElementType type, const MatrixView& matrix,
                              const Viewport& viewport) {
    if (!isValid()) {
        throw Error("the view has no OpenGL context");
    }
    makeCurrent();
    const auto done = qScopeGuard([this] { doneCurrent(); });
    m_texture->paintOnDevice(type, matrix, viewport);
    update();
}

void GlSurface::upload(const QImage& pixels) {
    if (!isValid()) {
        return;
    }
    makeCurrent();
    m_texture->upload(pixels);
    doneCurrent();
    update();
}

void GlSurface::paintGL() {
    QPainter painter(this);
    painter.fillRect(rect(), Theme::current().devicePanel);
    if (m_texture) {
        painter.beginNativePainting();
        m_texture->draw(size() * devicePixelRatioF());
        painter.endNativePainting();
    }
    m_overlay(painter);
}

} // namespace strideview
