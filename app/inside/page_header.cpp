#include "app/inside/page_header.h"

#include "app/look/widgets.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>

namespace strideview {
namespace {

QToolButton* makeLink(const QString& text, const char* objectName, const QString& description,
                      const char* role = "link") {
    QToolButton* button = makeButton(text, objectName, description);
    button->setProperty("role", role);
    return button;
}

QToolButton* withMenu(QToolButton* button) {
    button->setMenu(new QMenu(button));
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

} // namespace

PageHeader::PageHeader(QWidget* parent)
    : QWidget(parent),
      m_trail(new QWidget),
      m_step(makeLink({}, "stepCrumb", "Back to the picture of memory (A)")),
      m_call(makeLink({}, "callCrumb", "Back to the whole launch (Escape)", "callCrumb")),
      m_block(makeLink({}, "blockCrumb", "Go to another block", "crumb")),
      m_thread(makeLink({}, "threadCrumb", "Follow another thread", "crumb")),
      m_goTo(named(new QLineEdit, "goToField", "The cell, block or thread to go to")),
      m_firstNaN(
          makeLink("First NaN", "firstNaN", "Go to the operation that first made a NaN (X)")),
      m_compare(withMenu(
          makeLink("Compare ▾", "compareWith",
                   "Compare an array with a reference, and light up its wrong cells (C)"))),
      m_colour(withMenu(makeLink({}, "colourBy", "What the colours stand for (K)"))),
      m_more(withMenu(makeLink("⋯", "pageMenu", "More ways to look at the arrays"))) {
    auto* trail = new QHBoxLayout(m_trail);
    trail->setContentsMargins(0, 0, 0, 0);
    trail->setSpacing(0);
    for (QToolButton* crumb : {m_step, m_call, m_block, m_thread}) {
        trail->addWidget(crumb);
    }
    trail->addStretch(1);
    m_call->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    m_call->setMinimumWidth(24);
    m_trail->setMinimumWidth(120);
    m_goTo->setFocusPolicy(Qt::StrongFocus);
    m_goTo->setPlaceholderText("a[3][13], or block 1, 0, or thread 5, 3");
    m_goTo->installEventFilter(this);
    m_goTo->hide();
    m_firstNaN->hide();
    QToolButton* goTo = makeLink("Go to", "goTo", "Go to a cell, a block or a thread (G)");

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_trail, 1);
    layout->addWidget(m_goTo, 1);
    for (QToolButton* button : {m_firstNaN, goTo, m_compare, m_colour, m_more}) {
        layout->addWidget(button);
    }
    setFixedHeight(27);

    connect(m_step, &QToolButton::clicked, this, &PageHeader::stepClicked);
    connect(m_call, &QToolButton::clicked, this, &PageHeader::callClicked);
    connect(m_block, &QToolButton::clicked, this, [this] { openGoTo("block "); });
    connect(m_thread, &QToolButton::clicked, this, [this] { openGoTo("thread "); });
    connect(goTo, &QToolButton::clicked, this, [this] { openGoTo(); });
    connect(m_firstNaN, &QToolButton::clicked, this, &PageHeader::firstNaNWanted);
}

void PageHeader::setBreadcrumb(const Breadcrumb& crumbs) {
    if (std::exchange(m_crumbs, crumbs) == crumbs) {
        return;
    }
    m_step->setText("‹ " + crumbs.step + "  ›");
    for (const auto& [button, text] :
         {std::pair(m_block, crumbs.block), std::pair(m_thread, crumbs.thread)}) {
        button->setVisible(!text.isEmpty());
        button->setText("› " + text);
    }
    fitCall();
}

void PageHeader::fitCall() {
    int room = width() - 20;
    for (const QToolButton* other : findChildren<QToolButton*>()) {
        room -= other == m_call || other->isHidden() ? 0 : other->sizeHint().width();
    }
    m_call->ensurePolished();
    const QFontMetrics metrics = m_call->fontMetrics();
    QString text = m_crumbs.call;
    if (metrics.horizontalAdvance(text) > room) {
        text.remove(' ');
    }
    m_call->setText(metrics.elidedText(text, Qt::ElideRight, room).replace("&", "&&"));
}

void PageHeader::resizeEvent(QResizeEvent* /*event*/) {
    fitCall();
}

void PageHeader::setColouring(const QString& name) {
    if (const QString text = "Colour: " + name + " ▾"; text != m_colour->text()) {
        m_colour->setText(text);
        fitCall();
    }
}

void PageHeader::setNaNOffered(bool offered) {
    m_firstNaN->setVisible(offered);
}

void PageHeader::openGoTo(const QString& start) {
    m_trail->hide();
    m_goTo->setText(start);
    m_goTo->show();
    m_goTo->setFocus();
}

void PageHeader::closeGoTo() {
    if (m_goTo->hasFocus()) {
        emit goToClosed();
    }
    m_goTo->hide();
    m_trail->show();
}

QMenu& PageHeader::compareMenu() const {
    return *m_compare->menu();
}

QMenu& PageHeader::colourMenu() const {
    return *m_colour->menu();
}

QMenu& PageHeader::moreMenu() const {
    return *m_more->menu();
}

void PageHeader::showCompareMenu() {
    compareMenu().popup(m_compare->mapToGlobal(m_compare->rect().bottomLeft()));
}

bool PageHeader::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        emit goToTyped(m_goTo->text());
        return true;
    }
    if (key == Qt::Key_Escape) {
        closeGoTo();
        return true;
    }
    if (event->type() == QEvent::FocusOut &&
        static_cast<QFocusEvent*>(event)->reason() == Qt::MouseFocusReason) {
        closeGoTo();
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace strideview
