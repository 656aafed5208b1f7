#include "app/live/frame_presenter.h"

#include "app/live/gl_surface.h"
#include "core/base/error.h"

namespace strideview {
namespace {

constexpr const char* noOpenGl = "OpenGL is not available on this display";

} // namespace

void FramePresenter::setShape(const Shape& shape) {
    for (const auto& [subject, each] : m_canvases) {
        each->setShape(shape);
    }
}

void FramePresenter::setSelected(std::optional<CellIndex> cell) {
    for (const auto& [subject, each] : m_canvases) {
        each->setSelected(cell);
    }
}

void FramePresenter::releaseTextures() {
    for (const auto& [subject, each] : m_canvases) {
        if (GlSurface* surface = each->glSurface()) {
            surface->update(); // Drawing a frame again ends the mapping.
        }
    }
}

void FramePresenter::link(const std::vector<Subject>& shown) {
    QList<LiveCanvas*> canvases;
    for (const Subject subject : shown) {
        canvases << &canvas(subject);
    }
    canvas(Subject::Result).lead(canvases);
}

void FramePresenter::setInteropWanted(bool wanted) {
    m_interopWanted = wanted;
    m_interopFailure.clear();
}

QString FramePresenter::interopObstacle() const {
    if (canvas(Subject::Result).glSurface() == nullptr) {
        return noOpenGl;
    }
    return m_interopWanted ? m_interopFailure : "interop is switched off";
}

bool FramePresenter::needsHostPixels(const DeviceInfo& device) const {
    return device.simulated || !interopObstacle().isEmpty();
}

bool FramePresenter::present(const LiveSession& session, LiveFrame frame) {
    LiveCanvas& target = canvas(frame.subject);
    if (!frame.pixels.isNull()) {
        m_path = session.device().simulated ? PaintPath::Cpu : PaintPath::ThroughHost;
    } else if (frame.obstacle.empty()) {
        GlSurface* surface = target.glSurface();
        if (surface != nullptr && !surface->isValid()) {
            return true; // it has yet to be shown, and will ask for a frame when it has a context
        }
        try {
            if (surface == nullptr) {
                throw Error(noOpenGl);
            }
            const PaintJob job = session.paintJob(frame.viewport, frame.subject);
            surface->paintOnDevice(job.matrix.type, job.matrix.view, job.viewport);
            m_path = PaintPath::Interop;
        } catch (const Error& error) {
            m_interopFailure = error.what();
            return false;
        }
    }
    target.present(std::move(frame));
    return true;
}

} // namespace strideview
