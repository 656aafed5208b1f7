#include "app/window/workspace.h"

#include "app/program/program_pane.h"
#include "app/window/preferences.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QStackedWidget>

namespace strideview {
namespace {

/// Otherwise a stack is as wide as its widest view, even while that one is hidden.
void sizeByCurrentView(QStackedWidget& views) {
    for (int index = 0; index < views.count(); ++index) {
        const auto policy =
            index == views.currentIndex() ? QSizePolicy::Preferred : QSizePolicy::Ignored;
        views.widget(index)->setSizePolicy(policy, policy);
    }
}

} // namespace

Workspace::Workspace(QWidget* sourcePanel, QWidget* sidePanels, ProgramPane* program,
                     QWidget* faultNotice, QStackedWidget* views)
    : m_sideBar(new QFrame),
      m_program(program),
      m_noticePlace(new QWidget),
      m_splitter(new QSplitter) {
    m_sideBar->setProperty("role", "sideBar");
    m_sideBar->setFixedWidth(262);
    auto* side = new QVBoxLayout(m_sideBar);
    side->setContentsMargins(12, 10, 10, 0);
    side->setSpacing(12);
    side->addWidget(sourcePanel);
    side->addWidget(sidePanels, 1);

    auto* notice = new QVBoxLayout(m_noticePlace);
    notice->setContentsMargins(0, 0, 0, 0);
    notice->setSpacing(0);
    notice->addWidget(faultNotice);
    notice->addWidget(program->staleNotice());

    auto* pictureSide = new QWidget;
    auto* column = new QVBoxLayout(pictureSide);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_noticePlace);
    column->addWidget(views, 1);
    connect(views, &QStackedWidget::currentChanged, this, [views] { sizeByCurrentView(*views); });
    sizeByCurrentView(*views);

    m_splitter->setObjectName("programSplitter");
    m_splitter->setChildrenCollapsible(false);
    m_splitter->addWidget(program);
    m_splitter->addWidget(pictureSide);
    connect(m_splitter, &QSplitter::splitterMoved, this, [this](int position) {
        preferences::setProgramShare(static_cast<double>(position) / m_splitter->width());
    });
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(m_sideBar);
    row->addWidget(m_splitter, 1);
    setProgramShown(false);
}

void Workspace::setProgramShown(bool shown) {
    m_sideBar->setVisible(!shown);
    m_program->setVisible(shown);
    m_noticePlace->setVisible(shown);
    // Sizes beyond the splitter's own are taken in proportion.
    constexpr int whole = 100'000;
    const int share = qRound(preferences::programShare() * whole);
    m_splitter->setSizes({share, whole - share});
    // At once, so that lines are scrolled into a pane that has its real size.
    layout()->activate();
}

} // namespace strideview
