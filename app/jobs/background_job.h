#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <QThreadPool>
#include <atomic>
#include <memory>

namespace strideview {

/// Runs one piece of work at a time off the GUI thread. A new piece cancels the one before, waits
/// for it to let go of its memory, and drops its result however late that comes.
class BackgroundJob : public QObject {
    Q_OBJECT

public:
    explicit BackgroundJob(QObject* parent = nullptr);
    ~BackgroundJob() override;

    /// `work` takes a Progress; `done` gets what it returns, on the GUI thread.
    template <class Work, class Done>
    void start(const QString& label, Work work, Done done) {
        launch(label,
               [work = std::move(work), done = std::move(done)](const Progress& progress) mutable {
                   auto result = std::make_shared<decltype(work(progress))>(work(progress));
                   return Completion([result, done]() mutable { done(std::move(*result)); });
               });
    }

    /// Emits cancelled() if work was under way.
    void cancel();

    [[nodiscard]] bool running() const { return m_current != nullptr; }
    [[nodiscard]] const QString& label() const { return m_label; }
    [[nodiscard]] double fraction() const { return running() ? m_current->fraction.load() : 0; }

signals:
    void started();
    void failed(const QString& message);
    void cancelled();

private:
    using Completion = std::function<void()>;
    struct Ticket {
        std::atomic<bool> wanted = true;
        std::atomic<double> fraction = 0;
    };

    void launch(const QString& label, std::function<Completion(const Progress&)> work);
    void abandon();

    QThreadPool m_thread;
    std::shared_ptr<Ticket> m_current;
    QString m_label;
};

} // namespace strideview
