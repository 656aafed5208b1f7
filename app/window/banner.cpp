#include "app/window/banner.h"

#include "app/look/widgets.h"

#include <QBoxLayout>
#include <QStyle>

namespace strideview {

Banner::Banner(QWidget* parent) : QFrame(parent), m_text(makeLabel()) {
    m_text->setObjectName("bannerText");
    m_text->setWordWrap(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setFocusPolicy(Qt::NoFocus);
    m_text->setMinimumWidth(1);
    auto* dismiss = makeButton("Dismiss", "dismiss", "Hide this message");
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 2, 8, 2);
    layout->addWidget(m_text, 1);
    layout->addWidget(dismiss);
    hide();
}

void Banner::showProblem(const QString& message) {
    display("problem", "✖  " + asSentence(message));
}

void Banner::showNotice(const QString& message) {
    const QString sentence = asSentence(message) + ".";
    if (isHidden()) {
        display("notice", sentence);
    } else if (property("role") == "notice" && !m_text->text().contains(sentence)) {
        display("notice", m_text->text() + " " + sentence);
    }
}

void Banner::display(const char* role, const QString& text) {
    setProperty("role", role);
    style()->polish(this);
    m_text->setText(text);
    show();
}

} // namespace strideview
