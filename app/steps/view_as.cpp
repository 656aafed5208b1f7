#include "app/steps/view_as.h"

#include "app/look/view.h"
#include "app/steps/playhead.h"
#include "app/steps/scene/highlights.h"
#include "app/steps/scene/names.h"
#include "app/steps/view_as_dialog.h"
#include "core/trace/narration.h"

#include <QMenu>

namespace strideview {

ViewAsCommand::ViewAsCommand(Playhead& playhead, View* view)
    : QObject(view), m_playhead(playhead), m_view(view) {
    connect(&playhead, &Playhead::planChanged, &m_job, &BackgroundJob::cancel);
    connect(&m_job, &BackgroundJob::failed, view, &View::noted);
}

bool ViewAsCommand::available() const {
    const auto& plan = m_playhead.plan();
    return plan && plan->firstToViewAs() != noBlock;
}

void ViewAsCommand::ask(BlockId block) {
    if (!available()) {
        return;
    }
    const Plan& plan = *m_playhead.plan();
    if (block == noBlock) {
        const Highlights highlights(plan, m_playhead.step(), m_playhead.frame());
        const std::vector<BytePlace>& places = highlights.placesOfInterest();
        const BytePlace ofStep = places.empty() ? BytePlace() : places.front();
        block = m_playhead.frame().selection.value_or(ofStep).block;
    }
    block = plan.canViewAs(block) ? block : plan.firstToViewAs();
    auto* dialog = new ViewAsDialog(m_playhead.plan(), block, m_view);
    connect(dialog, &ViewAsDialog::chosen, this, &ViewAsCommand::apply);
    connect(&m_playhead, &Playhead::planChanged, dialog, &QDialog::reject);
    dialog->open();
}

void ViewAsCommand::showMenu(BlockId block, const QPoint& globalPoint) {
    if (!available()) {
        return;
    }
    const Plan& plan = *m_playhead.plan();
    block = plan.canViewAs(block) ? block : noBlock;
    auto* menu = new QMenu(m_view);
    menu->setObjectName("blockMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QString name = block == noBlock
                             ? "an allocation"
                             : shortened(displayName(plan.trace(), block), 40).replace("&", "&&");
    menu->addAction("View " + name + " as…", this, [this, block] { ask(block); });
    menu->addAction("Back to the recorded view", this,
                    [this, block] { apply(withChoice(*m_playhead.plan(), block, {}), block); })
        ->setEnabled(plan.choices().contains(block));
    connect(&m_playhead, &Playhead::planChanged, menu, &QMenu::close);
    menu->popup(globalPoint);
}

void ViewAsCommand::apply(const ViewChoices& choices, BlockId block) {
    const auto replan = [plan = m_playhead.plan(), choices](const Progress& progress) {
        return std::make_shared<const Plan>(plan->viewedAs(choices, progress));
    };
    m_job.start("Laying out the allocations", replan,
                [this, block](std::shared_ptr<const Plan> plan) {
                    const BytePlace first{block, plan->formOf(block).offsetOf(0)};
                    m_playhead.replacePlan(std::move(plan));
                    m_playhead.select(first);
                });
}

} // namespace strideview
