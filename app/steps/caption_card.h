#pragma once

#include <QFrame>

namespace strideview {

class Playhead;

/// The current call with its arguments, its result, and a sentence on what it does.
class CaptionCard : public QFrame {
public:
    explicit CaptionCard(Playhead& playhead, QWidget* parent = nullptr);
};

} // namespace strideview
