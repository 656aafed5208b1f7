#pragma once

#include "core/own_kernel/binding.h"

#include <QScrollArea>

class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QSpinBox;
class QToolButton;

namespace strideview {

/// Shows what each parameter of a user's kernel is given, and lets the user change it. A guess
/// stands in grey in its empty field, so emptying a field goes back to the guess.
class LaunchForm : public QScrollArea {
    Q_OBJECT

public:
    explicit LaunchForm(QWidget* parent = nullptr);

    [[nodiscard]] const KernelChoices& choices() const { return m_choices; }
    [[nodiscard]] double timeLimit() const;
    /// Starts afresh, with no fields.
    void reset(KernelChoices choices);
    void setMatrixTitle(const QString& title);
    void setEntries(const std::vector<std::string>& entries);
    void showBinding(const Binding& binding);

signals:
    void edited();
    void matrixWanted();
    void programWanted();

private:
    struct Row {
        std::string name;
        /// Where a grid, a block or the shared memory is chosen. It is null for a parameter.
        std::string KernelChoices::* choice = nullptr;
        QLabel* label = nullptr;
        QLineEdit* value = nullptr;
        QToolButton* browse = nullptr;
        QLabel* meaning = nullptr;
    };

    QLayout* makeMatrixLine();
    QLayout* makeKernelLine();
    QLayout* makeLastLine();
    void makeRows(const Binding& binding);
    [[nodiscard]] std::string chosenIn(const Row& row) const;
    void choose(const Row& row, const QString& text);

    KernelChoices m_choices;
    QLabel* m_matrix;
    QComboBox* m_entry;
    QComboBox* m_layout;
    QComboBox* m_result;
    QSpinBox* m_timeLimit;
    QToolButton* m_write;
    QGridLayout* m_grid;
    std::vector<Row> m_rows;
};

} // namespace strideview
