#pragma once

#include "app/bench/bench.h"
#include "app/compare/cost.h"
#include "app/jobs/source.h"
#include "kernels/backend.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QToolButton;

namespace strideview {

/// The Compare view's side panel: what is measured, and which part of a sweep is shown.
class BenchOptions : public QWidget {
    Q_OBJECT

public:
    explicit BenchOptions(QWidget* parent = nullptr);

    /// First suits the kernel and the layouts to what is measured, if that is of a new kind, and
    /// the sizes to the device, until they are edited. Throws an Error for sizes that cannot be
    /// read, or if no layout is ticked.
    [[nodiscard]] BenchRequest requestFor(const Source& source, DeviceChoice device);
    [[nodiscard]] bool sweep() const;

    /// Those of a sweep, so far. A choice among them stays while it is there.
    void offerSizes(const QStringList& sizes);
    /// Empty for all of them.
    [[nodiscard]] std::optional<std::size_t> shownSize() const;
    void showSize(std::optional<std::size_t> size);
    [[nodiscard]] SweepForms forms() const;

    void setMeasureText(const QString& text);

signals:
    void requestChanged();
    void viewingChanged();
    /// To start, or to stop.
    void measurePressed();
    /// Return was pressed on the sizes.
    void sizesEntered();

private:
    QWidget* makeModes();
    QWidget* makeCandidates();
    void connectControls();
    void suit(const Shape& shape, bool ragged);
    [[nodiscard]] Kernel kernel() const;
    void showRows();

    QFormLayout* m_form;
    QToolButton* m_sweep;
    QLineEdit* m_sizes;
    QComboBox* m_type;
    QComboBox* m_kernel;
    /// As in allCandidates.
    std::vector<QCheckBox*> m_candidates;
    QToolButton* m_measure;
    QComboBox* m_shownSize;
    QCheckBox* m_pinned;
    QCheckBox* m_tuned;
    /// The defaults that were last applied; the user's choices stand until those change.
    std::optional<Kernel> m_usualKernel;
    std::vector<Candidate> m_usualCandidates;
};

} // namespace strideview
