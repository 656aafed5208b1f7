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
    return plan && plan->ofProgram() && plan->trace().blockCount() > 0;
}

void ViewAsCommand::ask(BlockId block) {
    if (!available()) {
        return;
    }
    if (block == noBlock) {
        const Highlights highlights(*m_playhead.plan(), m_playhead.step(), m_playhead.frame());
        const BytePlace wanted =
            highlights.wanted().empty() ? BytePlace{BlockId{}} : highlights.wanted().front();
        block = m_playhead.frame().selection.value_or(wanted).block;
    }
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
    auto* menu = new QMenu(m_view);
    menu->setObjectName("blockMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QString name = block == noBlock
                             ? "a block"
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
    m_job.start("Laying out the blocks", replan, [this, block](std::shared_ptr<const Plan> plan) {
        const BytePlace first{block, plan->formOf(block).offsetOf(0)};
        m_playhead.replacePlan(std::move(plan));
        m_playhead.select(first);
    });
}

} // namespace strideview
