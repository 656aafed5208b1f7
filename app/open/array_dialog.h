#pragma once

#include "core/formats/arrays.h"
#include "core/formats/read_options.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QTreeWidget;

namespace strideview {

class IndexBoxes;

/// Asks which of a file's arrays to load, which part of it, and which axis holds the slices.
class ArrayDialog : public QDialog {
public:
    /// Starts on the array that `current` names. Deletes itself when it closes.
    ArrayDialog(const QString& fileName, std::vector<ArrayEntry> arrays, const ReadOptions& current,
                QWidget* parent);

    [[nodiscard]] ReadOptions options() const;

private:
    [[nodiscard]] const ArrayEntry& array() const;
    void fillList();
    void filterList();
    void showArray();
    void showAxes();

    /// Those that can be loaded come first.
    std::vector<ArrayEntry> m_arrays;
    ReadOptions m_current;
    QLineEdit* m_filter;
    QTreeWidget* m_list;
    IndexBoxes* m_index;
    QComboBox* m_axis;
    QLabel* m_problem;
    QPushButton* m_open = nullptr;
};

} // namespace strideview
