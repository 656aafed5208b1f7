#pragma once

#include "core/formats/read_options.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace strideview {

/// Asks how a dump is laid out, and says at each change what that makes of the file.
class RawDialog : public QDialog {
public:
    /// Deletes itself when it closes.
    RawDialog(const QString& fileName, std::size_t fileBytes, const RawFormat& start,
              QWidget* parent);

    [[nodiscard]] RawFormat format() const;

private:
    void check();

    std::size_t m_fileBytes;
    QComboBox* m_type;
    // A QSpinBox ends at 2 GiB.
    QDoubleSpinBox* m_width;
    QDoubleSpinBox* m_height;
    QDoubleSpinBox* m_slices;
    QDoubleSpinBox* m_pitch;
    QDoubleSpinBox* m_offset;
    QCheckBox* m_bigEndian;
    QLabel* m_outcome;
    QPushButton* m_open = nullptr;
};

} // namespace strideview
