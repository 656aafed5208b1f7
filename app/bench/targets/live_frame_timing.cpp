#include "app/bench/targets/live_frame_timing.h"

#include "app/jobs/own_kernel/kernel_job.h"
#include "app/jobs/own_kernel/kernel_worker.h"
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

constexpr const char* ownRelax = R"(
__global__ void relax(const float* in, float* out, int rows, int columns) {
    unsigned column = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= rows || column >= columns) return;
    const float* cell = in + (size_t)row * columns + column;
    float value = *cell;
    if (row > 0 && column > 0 && row + 1 < rows && column + 1 < columns)
        value = 0.2f * (value + cell[-columns] + cell[columns] + cell[-1] + cell[1]);
    out[cell - in] = value;
}
)";

/// Times a frame of each session, in turns.
std::vector<Timing> timeFrames(const std::vector<LiveSession*>& sessions, const Viewport& viewport,
                               const Sampling& sampling) {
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
    std::vector<TimedWork> frames;
    frames.reserve(sessions.size());
    for (LiveSession* session : sessions) {
        frames.emplace_back([&, session] {
            QElapsedTimer timer;
            timer.start();
            const FrameBatch batch = computeBatch(*session, request);
            if (const auto& failed = batch.frames.front().failedLaunch) {
                throw Error(failed->program.ending);
            }
            const PaintJob job = session->paintJob(batch.frames.front().viewport, Subject::Result);
            interop->paint(job.matrix.type, job.matrix.view, job.viewport);
            interop->mapAhead(); // as the view does once it has drawn the texture
            context.functions()->glFinish();
            return std::chrono::duration<double, std::milli>(
                       std::chrono::nanoseconds(timer.nsecsElapsed()))
                .count();
        });
    }
    return timeInTurns(frames, sampling);
}

} // namespace

Timing timeLiveFrame(const std::shared_ptr<const Matrix>& matrix, const Sampling& sampling) {
    LiveSession session(matrix, Layout::Pitched, Kernel::Relax, DeviceChoice::Gpu);
    return timeFrames({&session}, wholeOf(matrix->shape()), sampling).front();
}

std::vector<Timing> timeOwnAndBuiltInFrames(const std::shared_ptr<const Matrix>& matrix,
                                            const Sampling& sampling) {
    const KernelJob job{.request = {.path = "relax.cu", .text = ownRelax, .onGpu = true},
                        .input = std::make_shared<const KernelInput>("matrix", matrix, false),
                        .choices = {.block = "32, 8"},
                        .worker = std::make_shared<KernelWorker>()};
    const auto compiled = job.compile({}, {});
    if (!compiled->diagnostics.empty()) {
        throw Error(compiled->diagnostics.front().message);
    }
    LiveSession own(
        matrix,
        startRun({job.request, compiled, job.bind(*compiled, job.choices).plan, job.worker}),
        DeviceChoice::Gpu);
    LiveSession builtIn(matrix, Layout::Flat, Kernel::Relax, DeviceChoice::Gpu, {},
                        KernelForm::Plain);
    return timeFrames({&own, &builtIn}, wholeOf(matrix->shape()), sampling);
}

} // namespace strideview
