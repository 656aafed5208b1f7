#pragma once

#include "app/lesson/type_scale.h"
#include "app/steps/playhead.h"

#include <QWidget>

class QLabel;

namespace strideview {

class DiffView;
class LessonSession;
class StepsCanvas;
struct StageRun;

/// A broken stage beside the one that mends it: the changed lines, the memory and the outcome.
class ComparePage : public QWidget {
public:
    ComparePage();

    /// The session must have a mended stage.
    void showMend(const LessonSession& session, TypeScale scale);
    /// Zooms both pictures. False if it is no key for that.
    [[nodiscard]] bool handleZoomKey(int key) const;

private:
    struct Column {
        Playhead playhead;
        StepsCanvas* canvas = nullptr;
        QLabel* heading = nullptr;
    };

    void fitDiff(const QString& before, const QString& after, TypeScale scale);
    static void showRun(Column& column, const StageRun* run, Position position);

    DiffView* m_diff;
    Column m_broken;
    Column m_mended;
};

} // namespace strideview
