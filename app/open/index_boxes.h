#pragma once

#include "core/formats/arrays.h"

#include <QWidget>

class QSpinBox;

namespace strideview {

/// An array's subscripts, such as [2, :, :, :], with a box to type in for each place that must be
/// chosen.
class IndexBoxes : public QWidget {
public:
    IndexBoxes();

    /// Starts at `index` if that has a place for each box. An array that needs no index, or cannot
    /// be loaded, gets no box.
    void showArray(const ArrayEntry& array, const std::vector<std::size_t>& index);

    [[nodiscard]] std::vector<std::size_t> index() const;
    /// In the order in which Tab should reach them.
    [[nodiscard]] const std::vector<QSpinBox*>& boxes() const { return m_boxes; }

private:
    std::vector<QSpinBox*> m_boxes;
};

} // namespace strideview
