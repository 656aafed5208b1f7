#pragma once

#include "app/jobs/background_job.h"
#include "app/steps/scene/forms.h"

class QPoint;

namespace strideview {

class Playhead;
class View;

/// "View as": asks the user, and gives the playhead a plan that reads the allocation that way.
class ViewAsCommand : public QObject {
public:
    ViewAsCommand(Playhead& playhead, View* view);

    /// Opens the dialog on `block` or, with noBlock, on the allocation that is selected or that the
    /// step is about.
    void ask(BlockId block);
    void showMenu(BlockId block, const QPoint& globalPoint);

private:
    [[nodiscard]] bool available() const;
    void apply(const ViewChoices& choices, BlockId block);

    Playhead& m_playhead;
    View* m_view;
    BackgroundJob m_job;
};

} // namespace strideview
