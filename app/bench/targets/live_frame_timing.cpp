#include "app/bench/targets/live_frame_timing.h"

#include "app/live/frames/frame_batch.h"
#include "core/base/error.h"
#include "kernels/interop_texture.h"

#include <QElapsedTimer>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QOpenGLTexture>

namespace strideview {
namespace {

Viewport wholeOf(const Shape& shape) {
    Viewport viewport{.width = 1920, .height = 1080};
    viewport.cellsPerPixel = std::max(static_cast<double>(shape.columns) / viewport.width,
                                      static_cast<double>(shape.rows) / viewport.height);
    viewport.left =
        (static_cast<double>(shape.columns) - viewport.width * viewport.cellsPerPixel) / 2;
    return viewport;
}

} // namespace

Timing timeLiveFrame(std::shared_ptr<const Matrix> matrix, const Sampling& sampling) {
    const Viewport viewport = wholeOf(matrix->shape());
    LiveSession session(std::move(matrix), Layout::Pitched, Kernel::Relax, DeviceChoice::Gpu);

    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || !context.makeCurrent(&surface)) {
        throw Error("OpenGL is not available on this display");
    }
    QOpenGLTexture texture(QOpenGLTexture::Target2D);
    texture.setFormat(QOpenGLTexture::RGBA8_UNorm);
    texture.setSize(viewport.width, viewport.height);
    texture.allocateStorage(QOpenGLTexture::RGBA, QOpenGLTexture::UInt8);
    const auto interop = InteropTexture::registerTexture(texture.textureId());

    const BatchRequest request{.frames = {{.launches = 1, .viewport = viewport, .hovered = {}}},
                               .charts = true};
    const auto frame = [&] {
        QElapsedTimer timer;
        timer.start();
        const FrameBatch batch = computeBatch(session, request);
        const PaintJob job = session.paintJob(batch.frames.front().viewport, Subject::Result);
        interop->paint(job.matrix.type, job.matrix.view, job.viewport);
        interop->mapAhead(); // as the view does once it has drawn the texture
        context.functions()->glFinish();
        return std::chrono::duration<double, std::milli>(
                   std::chrono::nanoseconds(timer.nsecsElapsed()))
            .count();
    };
    return timeInTurns({frame}, sampling).front();
}

} // namespace strideview
