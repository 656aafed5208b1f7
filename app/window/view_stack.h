#pragma once

#include "app/jobs/window_options.h"
#include "app/window/content.h"
#include "app/window/view_id.h"

#include <QStackedWidget>
#include <array>

namespace strideview {

class CompareView;
class KernelSession;
class LessonsView;
class LiveView;
class ProgramPane;
class RaceView;
class SourcePanel;
class StepsView;
class View;
class Workspace;
struct Source;

/// Owns the views, and shows one at a time. The lessons take up the whole stack. The other
/// three share the workspace, which has the side bar or a program on their left.
class ViewStack : public QStackedWidget {
    Q_OBJECT

public:
    /// `gpuObstacle` says why programs cannot run on a GPU, and is empty if they can.
    ViewStack(SurfaceChoice surface, const QString& gpuObstacle);
    ~ViewStack() override;

    /// Shows a view, and gives it the keyboard.
    void showView(ViewId view);
    /// Shows the view that was last in the workspace, in case the lessons cover it.
    void showWorkspace() { showView(m_workspaceView); }
    /// Takes the program pane's text for kernels that are to run on this matrix.
    void openKernel(const Source& matrix, const std::string& entry);
    /// Puts the program pane or the side bar on the left, whichever `content` needs.
    void arrangeFor(Content content);

    [[nodiscard]] ViewId currentId() const;
    [[nodiscard]] View& current() const { return viewOf(currentId()); }
    /// These are the views that share the workspace, and work on the matrix that is open.
    [[nodiscard]] std::array<View*, 3> matrixViews() const;

    [[nodiscard]] StepsView& steps() const { return *m_steps; }
    [[nodiscard]] LiveView& live() const { return *m_live; }
    [[nodiscard]] CompareView& compare() const { return *m_compare; }
    [[nodiscard]] RaceView& race() const { return *m_race; }
    [[nodiscard]] KernelSession& kernel() const { return *m_kernel; }
    [[nodiscard]] LessonsView& lessons() const { return *m_lessons; }
    [[nodiscard]] SourcePanel& sourcePanel() const { return *m_sourcePanel; }
    [[nodiscard]] ProgramPane& program() const { return *m_program; }

signals:
    void viewShown(strideview::ViewId view);

private:
    [[nodiscard]] View& viewOf(ViewId view) const;

    SourcePanel* m_sourcePanel;
    StepsView* m_steps;
    LiveView* m_live;
    CompareView* m_compare;
    RaceView* m_race;
    LessonsView* m_lessons;
    QStackedWidget* m_workspaceViews;
    QStackedWidget* m_sidePanels;
    ProgramPane* m_program;
    KernelSession* m_kernel;
    /// While a kernel is open, this tab of the program pane has the Live view's side panel.
    QWidget* m_viewPage;
    Workspace* m_workspace;
    ViewId m_workspaceView = ViewId::Steps;
    Content m_content = Content::DefaultSamples;
};

} // namespace strideview
