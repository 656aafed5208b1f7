#include "app/live/gl_surface.h"

#include "app/style/theme.h"
#include "core/base/error.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QOpenGLTexture>
#include <QOpenGLTextureBlitter>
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
    m_blitter = std::make_unique<QOpenGLTextureBlitter>();
    m_blitter->create();
    emit contextCreated();
}

void GlSurface::release() {
    makeCurrent();
    m_interop.reset();
    m_texture.reset();
    m_blitter.reset();
    doneCurrent();
}

void GlSurface::prepareTexture(QSize size) {
    if (m_texture && QSize(m_texture->width(), m_texture->height()) == size) {
        return;
    }
    m_interop.reset();
    m_texture = std::make_unique<QOpenGLTexture>(QOpenGLTexture::Target2D);
    m_texture->setFormat(QOpenGLTexture::RGBA8_UNorm);
    m_texture->setSize(size.width(), size.height());
    m_texture->setMipLevels(1);
    m_texture->allocateStorage(QOpenGLTexture::RGBA, QOpenGLTexture::UInt8);
    m_texture->setMinMagFilters(QOpenGLTexture::Nearest, QOpenGLTexture::Nearest);
}

void GlSurface::paintOnDevice(ElementType type, const MatrixView& matrix,
                              const Viewport& viewport) {
    if (!isValid()) {
        throw Error("the view has no OpenGL context");
    }
    makeCurrent();
    const auto done = qScopeGuard([this] { doneCurrent(); });
    prepareTexture({viewport.width, viewport.height});
    if (!m_interop) {
        m_interop = InteropTexture::registerTexture(m_texture->textureId());
    }
    m_interop->paint(type, matrix, viewport);
    update();
}

void GlSurface::upload(const QImage& pixels) {
    if (!isValid()) {
        return;
    }
    makeCurrent();
    m_interop.reset();
    prepareTexture(pixels.size());
    m_texture->setData(QOpenGLTexture::RGBA, QOpenGLTexture::UInt8, pixels.constBits());
    doneCurrent();
    update();
}

void GlSurface::paintGL() {
    QPainter painter(this);
    painter.fillRect(rect(), Theme::current().devicePanel);
    if (m_texture) {
        painter.beginNativePainting();
        const QRect target(0, 0, m_texture->width(), m_texture->height());
        const QRect whole(QPoint(), size() * devicePixelRatioF());
        m_blitter->bind();
        m_blitter->blit(m_texture->textureId(),
                        QOpenGLTextureBlitter::targetTransform(target, whole),
                        QOpenGLTextureBlitter::OriginTopLeft);
        m_blitter->release();
        painter.endNativePainting();
    }
    m_overlay(painter);
}

} // namespace strideview
