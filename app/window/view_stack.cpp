#include "app/window/view_stack.h"

#include "app/compare/compare_view.h"
#include "app/kernel/kernel_session.h"
#include "app/kernel/race_view.h"
#include "app/lesson/lessons_view.h"
#include "app/live/live_view.h"
#include "app/program/program_pane.h"
#include "app/steps/steps_view.h"
#include "app/window/source_panel.h"
#include "app/window/workspace.h"

#include <QBoxLayout>

namespace strideview {

ViewStack::ViewStack(SurfaceChoice surface, const QString& gpuObstacle)
    : m_sourcePanel(new SourcePanel),
      m_steps(new StepsView),
      m_live(new LiveView(surface)),
      m_compare(new CompareView),
      m_race(new RaceView),
      m_lessons(new LessonsView),
      m_workspaceViews(new QStackedWidget),
      m_sidePanels(new QStackedWidget),
      m_program(new ProgramPane(*m_steps, gpuObstacle)),
      m_kernel(new KernelSession(*m_program, *m_steps, *m_live, *m_race, this)),
      m_viewPage(new QWidget(m_program)),
      m_workspace(new Workspace(m_sourcePanel, m_sidePanels, m_program, m_kernel->faultNotice(),
                                m_workspaceViews)) {
    (new QVBoxLayout(m_viewPage))->setContentsMargins(12, 8, 8, 0);
    m_viewPage->hide();
    for (View* view : matrixViews()) {
        m_workspaceViews->addWidget(view);
        m_sidePanels->addWidget(view->sidePanel());
    }
    m_workspaceViews->addWidget(m_race);
    addWidget(m_workspace);
    addWidget(m_lessons);
    connect(m_kernel, &KernelSession::viewWanted, this, &ViewStack::showView);
}

ViewStack::~ViewStack() {
    delete m_kernel; // It refers to the views, which signal while they are destroyed.
}

void ViewStack::openKernel(const Source& matrix, const std::string& entry) {
    m_viewPage->layout()->addWidget(m_live->sidePanel());
    m_live->sidePanel()->show();
    m_kernel->open(matrix, entry, m_viewPage);
}

void ViewStack::showView(ViewId view) {
    if (view == ViewId::Lessons) {
        setCurrentWidget(m_lessons);
    } else {
        setCurrentWidget(m_workspace);
        m_workspaceView = view;
        m_workspaceViews->setCurrentWidget(&viewOf(view));
        // While a program or a trace is open, Compare keeps the last matrix, and Live may have one
        // of its arrays. The panel and the program would then be about something else than those.
        const bool apart = view != ViewId::Steps && m_content != Content::Kernel;
        if (m_content != Content::Kernel) {
            m_sidePanels->setCurrentWidget(viewOf(view).sidePanel());
        }
        m_sourcePanel->setVisible(!apart || isMatrix(m_content));
        m_workspace->setProgramShown(!apart && hasSourceCode(m_content));
        m_kernel->followViews();
    }
    current().setFocus();
    emit viewShown(view);
}

void ViewStack::arrangeFor(Content content) {
    if (std::exchange(m_content, content) == Content::Kernel) {
        m_kernel->close();
        m_sidePanels->addWidget(m_live->sidePanel());
    }
    m_workspace->setProgramShown(hasSourceCode(content));
}

ViewId ViewStack::currentId() const {
    return currentWidget() == m_lessons ? ViewId::Lessons : m_workspaceView;
}

std::array<View*, 3> ViewStack::matrixViews() const {
    return {m_steps, m_live, m_compare};
}

View& ViewStack::viewOf(ViewId view) const {
    switch (view) {
    case ViewId::Live:
        return *m_live;
    case ViewId::Lessons:
        return *m_lessons;
    case ViewId::Compare:
        return m_content == Content::Kernel ? static_cast<View&>(*m_race) : *m_compare;
    case ViewId::Steps:
        break;
    }
    return *m_steps;
}

} // namespace strideview
