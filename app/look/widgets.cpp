#include "app/look/widgets.h"

#include <QEvent>
#include <QPainter>

namespace strideview {

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    return label;
}

QToolButton* makeButton(const QString& text, const char* objectName, const QString& description) {
    auto* button = named(new QToolButton, objectName, description);
    button->setText(text);
    return button;
}

QString plainToolTip(const QString& text) {
    return "<pre>" + text.toHtmlEscaped() + "</pre>";
}

QString asSentence(const QString& message) {
    const QString firstWord = message.section(' ', 0, 0);
    const bool plainWord = std::ranges::all_of(firstWord, [](QChar c) { return c.isLower(); }) &&
                           !message.section(':', 0, 0).contains('.');
    return plainWord ? message.left(1).toUpper() + message.mid(1) : message;
}

ElidedLabel::ElidedLabel(const char* role) {
    setTextFormat(Qt::PlainText);
    setProperty("role", role);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.drawText(contentsRect(), static_cast<int>(alignment()) | Qt::TextSingleLine,
                     fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
}

bool ElidedLabel::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        setToolTip(sizeHint().width() > width() ? plainToolTip(text()) : QString());
    }
    return QLabel::event(event);
}

} // namespace strideview
