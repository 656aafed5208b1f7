#include "app/window/view_stack.h"

#include "app/compare/compare_view.h"
#include "app/lesson/lessons_view.h"
#include "app/live/live_view.h"
#include "app/program/program_pane.h"
#include "app/steps/steps_view.h"
#include "app/window/source_panel.h"
#include "app/window/workspace.h"

namespace strideview {

ViewStack::ViewStack(SurfaceChoice surface, const QString& gpuObstacle)
    : m_sourcePanel(new SourcePanel),
      m_steps(new StepsView),
      m_live(new LiveView(surface)),
      m_compare(new CompareView),
      m_lessons(new LessonsView),
      m_workspaceViews(new QStackedWidget),
      m_sidePanels(new QStackedWidget),
      m_program(new ProgramPane(*m_steps, gpuObstacle)),
      m_workspace(new Workspace(m_sourcePanel, m_sidePanels, m_program, m_workspaceViews)) {
    for (View* view : matrixViews()) {
        m_workspaceViews->addWidget(view);
        m_sidePanels->addWidget(view->sidePanel());
    }
    addWidget(m_workspace);
    addWidget(m_lessons);
}

void ViewStack::showView(ViewId view) {
    if (view == ViewId::Lessons) {
        setCurrentWidget(m_lessons);
    } else {
        setCurrentWidget(m_workspace);
        m_workspaceView = view;
        m_workspaceViews->setCurrentWidget(&viewOf(view));
        m_sidePanels->setCurrentWidget(viewOf(view).sidePanel());
        // While a program or a trace is open, Compare keeps the last matrix. The panel and the
        // program would then both be about something else than the measurements.
        const bool comparing = view == ViewId::Compare;
        m_sourcePanel->setVisible(!comparing || isMatrix(m_content));
        m_workspace->setProgramShown(!comparing && hasSourceCode(m_content));
    }
    current().setFocus();
    emit viewShown(view);
}

void ViewStack::arrangeFor(Content content) {
    m_content = content;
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
        return *m_compare;
    case ViewId::Steps:
        break;
    }
    return *m_steps;
}

} // namespace strideview
