#include "app/look/notice_bar.h"

#include "app/look/widgets.h"

#include <QBoxLayout>

namespace strideview {

NoticeBar::NoticeBar(const char* objectName, QWidget* parent)
    : QFrame(parent), m_text(new ElidedLabel("")) {
    setProperty("role", "caution");
    m_text->setObjectName(objectName);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 3, 10, 4);
    row->addWidget(m_text, 1);
    setMinimumHeight(32);
    hide();
}

QToolButton* NoticeBar::addButton(const QString& text, const char* objectName,
                                  const QString& description) {
    QToolButton* button = makeButton(text, objectName, description);
    button->setProperty("role", "outlined");
    layout()->addWidget(button);
    return button;
}

void NoticeBar::setText(const QString& text) {
    m_text->setText(text);
    setVisible(!text.isEmpty());
}

} // namespace strideview
