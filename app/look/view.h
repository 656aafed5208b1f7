#pragma once

#include "app/jobs/background_job.h"
#include "app/jobs/source.h"
#include "kernels/backend.h"

#include <QWidget>

namespace strideview {

/// One way of looking at a matrix: a main area, and a panel for the side bar. It works only while
/// it is shown, and catches up with changes when it is shown again.
class View : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    void setSource(Source source);
    void setDevice(DeviceChoice device);
    [[nodiscard]] const Source& source() const { return m_source; }

    /// The work that the user waits for, and may cancel.
    [[nodiscard]] BackgroundJob& job() { return m_job; }
    [[nodiscard]] virtual QWidget* sidePanel() const = 0;
    /// For the status bar.
    [[nodiscard]] virtual QString status() const = 0;
    /// Takes a key that no control wanted. False if this view has no use for it either.
    virtual bool handleKey(const QKeyEvent& event) = 0;
    /// Work that draws what is shown now, and may run on any thread. Empty if nothing is.
    [[nodiscard]] virtual std::function<QImage()> pictureMaker() = 0;

signals:
    void statusChanged();
    /// Something that the user should know, though the job was done.
    void noted(const QString& note);

protected:
    /// Called when shown with a matrix, after the matrix, the device or an option has changed.
    virtual void rebuild() = 0;
    void invalidate();
    [[nodiscard]] DeviceChoice device() const { return m_device; }
    void showEvent(QShowEvent* event) override;

private:
    Source m_source;
    DeviceChoice m_device = DeviceChoice::Simulated;
    bool m_stale = false;
    BackgroundJob m_job;
};

} // namespace strideview
