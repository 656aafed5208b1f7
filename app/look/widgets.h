#pragma once

#include "core/base/named.h"

#include <QComboBox>
#include <QLabel>
#include <QToolButton>

// Controls that look and behave alike throughout. A click does not move the keyboard focus, so the
// arrow keys stay with the picture; Tab reaches them all.

namespace strideview {

inline QString qtText(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

/// Shows its text as it is, never as markup. `role` picks a look in the style sheet.
QLabel* makeLabel(const QString& text = {}, const char* role = "");

/// Sets the name that tests and screen readers know a control by, and its tooltip.
template <class Widget>
Widget* named(Widget* widget, const char* objectName, const QString& description) {
    widget->setObjectName(objectName);
    widget->setAccessibleName(description);
    widget->setToolTip(description);
    widget->setFocusPolicy(Qt::TabFocus);
    return widget;
}

QToolButton* makeButton(const QString& text, const char* objectName, const QString& description);

/// One entry for each of `values`, in order.
template <class Values>
QComboBox* makeChoice(const Values& values, const char* objectName, const QString& description) {
    auto* box = named(new QComboBox, objectName, description);
    for (const std::string& name : namesOf(values)) {
        box->addItem(qtText(name));
    }
    return box;
}

/// A tooltip that shows `text` as it is, in columns.
QString plainToolTip(const QString& text);

/// A message as a sentence: capital first, unless it starts with a file's name.
QString asSentence(const QString& message);

/// One line that is cut short with an ellipsis instead of widening the window.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* role);

protected:
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
};

} // namespace strideview
