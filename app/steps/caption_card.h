#pragma once

#include "core/trace/narration.h"

#include <QFrame>

class QLabel;

namespace strideview {

class Playhead;

/// The current call with its arguments, its result, and a sentence on what it does.
class CaptionCard : public QFrame {
public:
    explicit CaptionCard(Playhead& playhead, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void tell(const Narration& narration);
    /// By hand: in a layout, each new text would have the whole window laid out again.
    void placeLabels();

    QLabel* m_call;
    QLabel* m_result;
    QLabel* m_caption;
};

} // namespace strideview
