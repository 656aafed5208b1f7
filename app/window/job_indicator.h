#pragma once

#include "app/jobs/background_job.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace strideview {

/// The progress of whichever job is running, with a button to cancel it. Quick jobs never show.
class JobIndicator : public QWidget {
    Q_OBJECT

public:
    explicit JobIndicator(std::vector<BackgroundJob*> jobs, QWidget* parent = nullptr);

    /// The first of the list that is running; null if none is.
    [[nodiscard]] BackgroundJob* runningJob() const;

private:
    void poll();

    std::vector<BackgroundJob*> m_jobs;
    QLabel* m_label;
    QProgressBar* m_bar;
    QTimer m_timer;
};

} // namespace strideview
