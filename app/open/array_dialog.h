#pragma once

#include "core/formats/arrays.h"
#include "core/formats/read_options.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QTreeWidget;

namespace strideview {

/// Asks which of a file's arrays to load, and which of its axes holds the slices.
class ArrayDialog : public QDialog {
public:
    /// Starts on the array that `current` names. Deletes itself when it closes.
    ArrayDialog(const QString& fileName, std::vector<ArrayEntry> arrays, const ReadOptions& current,
                QWidget* parent);

    [[nodiscard]] ReadOptions options() const;

private:
    [[nodiscard]] const ArrayEntry& array() const;
    void fillList(const std::string& current);
    void showArray();

    /// Those that can be loaded come first.
    std::vector<ArrayEntry> m_arrays;
    QTreeWidget* m_list;
    QComboBox* m_axis;
    QLabel* m_problem;
    QPushButton* m_open = nullptr;
};

} // namespace strideview
