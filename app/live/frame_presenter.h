#pragma once

#include "app/live/live_canvas.h"

#include <map>

namespace strideview {

/// How a frame's pixels reach the screen.
enum class PaintPath : std::uint8_t {
    /// No frame has been shown yet.
    None,
    /// The paint kernel writes an OpenGL texture.
    Interop,
    /// The GPU paints, and the pixels are copied to the host.
    ThroughHost,
    /// The simulated device paints.
    Cpu,
};

/// Puts finished frames on their canvases: through CUDA–OpenGL interop where that works, and from
/// host memory otherwise. It is used on the GUI thread only.
class FramePresenter {
public:
    void addCanvas(Subject subject, LiveCanvas& canvas) { m_canvases[subject] = &canvas; }
    [[nodiscard]] LiveCanvas& canvas(Subject subject) const { return *m_canvases.at(subject); }

    // These act on every canvas.
    void setShape(const Shape& shape);
    void setSelected(std::optional<CellIndex> cell);
    /// Takes the textures back from CUDA, which may have mapped them for a next frame.
    void releaseTextures();
    /// Makes the canvases of these subjects zoom and pan together.
    void link(const std::vector<Subject>& shown);

    /// Also forgets an earlier failure of interop, so that it is tried again.
    void setInteropWanted(bool wanted);
    /// Says why a GPU's frames have to go through the host, and is empty if they need not.
    [[nodiscard]] QString interopObstacle() const;
    /// Whether the worker thread has to paint the frames and copy them to the host.
    [[nodiscard]] bool needsHostPixels(const DeviceInfo& device) const;

    /// Returns false if interop has failed. The frame is then not shown, and has to be computed
    /// again with host pixels.
    [[nodiscard]] bool present(const LiveSession& session, LiveFrame frame);
    /// Tells how the last frame was painted.
    [[nodiscard]] PaintPath path() const { return m_path; }
    void forgetPath() { m_path = PaintPath::None; }

private:
    std::map<Subject, LiveCanvas*> m_canvases;
    PaintPath m_path = PaintPath::None;
    bool m_interopWanted = true;
    QString m_interopFailure;
};

} // namespace strideview
