#include "app/jobs/background_job.h"

#include "core/base/error.h"

namespace strideview {

BackgroundJob::BackgroundJob(QObject* parent) : QObject(parent) {
    m_thread.setMaxThreadCount(1);
}

BackgroundJob::~BackgroundJob() {
    abandon();
    m_thread.waitForDone();
}

void BackgroundJob::cancel() {
    if (running()) {
        abandon();
        emit cancelled();
    }
}

void BackgroundJob::abandon() {
    if (running()) {
        m_current->wanted = false;
        m_current.reset();
    }
}

void BackgroundJob::launch(const QString& label, std::function<Completion(const Progress&)> work) {
    abandon();
    m_label = label;
    m_current = std::make_shared<Ticket>();
    m_thread.start([this, ticket = m_current, work = std::move(work)] {
        const Progress progress([&ticket](double fraction) {
            ticket->fraction = fraction;
            return ticket->wanted.load();
        });
        Completion completion;
        try {
            progress.report(0);
            completion = work(progress);
        } catch (const std::exception& error) {
            completion = [this, message = QString::fromUtf8(messageOf(error))] {
                emit failed(message);
            };
        }
        const auto deliver = [this, ticket, completion] {
            if (ticket == m_current) {
                m_current.reset();
                completion();
            }
        };
        QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
    });
    emit started();
}

} // namespace strideview
