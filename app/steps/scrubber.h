#pragma once

#include <QSlider>

namespace strideview {

class Playhead;

/// Goes straight to where it is pressed, not a page towards it, and marks the steps with findings.
class Scrubber : public QSlider {
public:
    explicit Scrubber(Playhead& playhead);

    /// Where the handle's middle is at a step.
    [[nodiscard]] int xOf(std::size_t step) const;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Playhead& m_playhead;
};

} // namespace strideview
