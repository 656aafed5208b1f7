#pragma once

#include <QFrame>

namespace strideview {

class Playhead;

/// Step, play, scrub and speed.
class TransportBar : public QFrame {
public:
    explicit TransportBar(Playhead& playhead, QWidget* parent = nullptr);
};

} // namespace strideview
