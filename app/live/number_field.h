#pragma once

#include <QLineEdit>
#include <optional>

namespace strideview {

/// A field for any finite number: 0.5, -3, 1e-7.
class NumberField : public QLineEdit {
    Q_OBJECT

public:
    NumberField(const char* objectName, const QString& description);

    /// Nothing unless the text is such a number.
    [[nodiscard]] std::optional<double> number() const;
    /// Says what is wrong with the text, if there is no number().
    [[nodiscard]] QString complaint() const;
    /// Shows `rounded`, which stands for `number` until it is changed. It does nothing while the
    /// user is at the field.
    void suggest(double number, const QString& rounded);

signals:
    /// The user has changed the text, and pressed Return or left.
    void entered();

private:
    double m_suggested = 0;
    QString m_suggestedText;
};

} // namespace strideview
