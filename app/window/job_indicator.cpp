#include "app/window/job_indicator.h"

#include "app/look/widgets.h"

#include <QBoxLayout>
#include <QProgressBar>

namespace strideview {

JobIndicator::JobIndicator(std::vector<BackgroundJob*> jobs, QWidget* parent)
    : QWidget(parent), m_jobs(std::move(jobs)), m_label(makeLabel()), m_bar(new QProgressBar) {
    m_bar->setTextVisible(false);
    m_bar->setFixedWidth(160);
    m_bar->setAccessibleName("Progress");
    auto* cancel = makeButton("Cancel", "cancel", "Stop this job");
    cancel->setStyleSheet("padding: 0 8px;");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_label);
    layout->addWidget(m_bar);
    layout->addWidget(cancel);
    hide();

    m_timer.setInterval(120);
    connect(&m_timer, &QTimer::timeout, this, &JobIndicator::poll);
    for (const BackgroundJob* job : m_jobs) {
        connect(job, &BackgroundJob::started, &m_timer, qOverload<>(&QTimer::start));
    }
    connect(cancel, &QToolButton::clicked, this, [this] {
        if (BackgroundJob* job = runningJob()) {
            job->cancel();
        }
        poll();
    });
}

BackgroundJob* JobIndicator::runningJob() const {
    const auto running = std::ranges::find_if(m_jobs, &BackgroundJob::running);
    return running == m_jobs.end() ? nullptr : *running;
}

void JobIndicator::poll() {
    const BackgroundJob* job = runningJob();
    setVisible(job != nullptr);
    if (job == nullptr) {
        m_timer.stop();
        return;
    }
    m_label->setText(job->label() + "…");
    m_bar->setValue(qRound(100 * job->fraction()));
}

} // namespace strideview
