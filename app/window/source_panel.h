#pragma once

#include "core/matrix/sample.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSpinBox;

namespace strideview {

struct SampleSpec {
    Pattern pattern = Pattern::Counting;
    Shape shape = Shape::matrix(5, 3);
    ElementType type = ElementType::Float32;
};

/// The top of the side bar: the sample's controls or, while a file is open, the way back to them.
class SourcePanel : public QWidget {
    Q_OBJECT

public:
    explicit SourcePanel(QWidget* parent = nullptr);

    [[nodiscard]] SampleSpec sample() const;
    /// Does not count as an edit.
    void setSample(const SampleSpec& sample);
    /// Empty shows the sample's controls.
    void setFile(const QString& name);

signals:
    void sampleEdited();
    void sampleWanted();

private:
    QWidget* makeSampleControls();
    QWidget* makeFileControls();

    QComboBox* m_pattern;
    QComboBox* m_type;
    QSpinBox* m_slices;
    QSpinBox* m_rows;
    QSpinBox* m_columns;
    QLabel* m_fileName;
    QWidget* m_sampleControls;
    QWidget* m_fileControls;
};

} // namespace strideview
