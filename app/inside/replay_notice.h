#pragma once

#include <QFrame>
#include <QTimer>

class QLabel;
class QProgressBar;
class QToolButton;

namespace strideview {

class BackgroundJob;

/// Says that a replay is under way, with its progress and a way to stop it, or why a question has
/// got no answer. It is hidden otherwise.
class ReplayNotice : public QFrame {
    Q_OBJECT

public:
    /// The job must outlive it.
    explicit ReplayNotice(BackgroundJob& job, QWidget* parent = nullptr);

    /// With `offersRun`, a button offers to run the trace's source again.
    void showProblem(const QString& message, bool offersRun = false);
    void clear();

signals:
    void runWanted();

private:
    void poll();
    void showText(const QString& text, bool running, bool offersRun);

    BackgroundJob& m_job;
    QLabel* m_text;
    QProgressBar* m_bar;
    QToolButton* m_stop;
    QToolButton* m_run;
    QToolButton* m_close;
    QTimer m_timer;
};

} // namespace strideview
