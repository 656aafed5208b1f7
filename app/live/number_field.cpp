#include "app/live/number_field.h"

#include "app/look/widgets.h"

#include <cmath>

namespace strideview {

NumberField::NumberField(const char* objectName, const QString& description) {
    named(this, objectName, description);
    setFocusPolicy(Qt::StrongFocus);
    setProperty("role", "field");
    setMinimumWidth(40);
    connect(this, &QLineEdit::editingFinished, this, [this] {
        if (isModified()) {
            setModified(false);
            emit entered();
        }
    });
}

std::optional<double> NumberField::number() const {
    if (!text().isEmpty() && text() == m_suggestedText) {
        return m_suggested;
    }
    bool valid = false;
    const double number = text().replace(u'−', u'-').toDouble(&valid);
    return valid && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

QString NumberField::complaint() const {
    return QString("\"%1\" is not a number: write it like 0.5 or 1e-6").arg(text());
}

void NumberField::suggest(double number, const QString& rounded) {
    if (hasFocus()) {
        return;
    }
    m_suggested = number;
    m_suggestedText = rounded;
    if (rounded != text()) {
        setText(rounded);
        setCursorPosition(0);
    }
}

} // namespace strideview
