#pragma once

#include <QWidget>

class QSplitter;
class QStackedWidget;

namespace strideview {

class ProgramPane;

/// The middle of the window: the views and, on their left, the side bar or a program.
class Workspace : public QWidget {
public:
    Workspace(QWidget* sourcePanel, QWidget* sidePanels, ProgramPane* program, QWidget* faultNotice,
              QStackedWidget* views);

    void setProgramShown(bool shown);

private:
    QWidget* m_sideBar;
    QWidget* m_program;
    /// Holds the program's notice, which shows and hides itself.
    QWidget* m_noticePlace;
    QSplitter* m_splitter;
};

} // namespace strideview
