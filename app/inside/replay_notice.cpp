#include "app/inside/replay_notice.h"

#include "app/jobs/background_job.h"
#include "app/look/widgets.h"

#include <QBoxLayout>
#include <QProgressBar>

namespace strideview {

ReplayNotice::ReplayNotice(BackgroundJob& job, QWidget* parent)
    : QFrame(parent),
      m_job(job),
      m_text(makeLabel()),
      m_bar(new QProgressBar),
      m_stop(makeButton("Stop", "stopReplay", "Stop the replay (Escape)")),
      m_run(
          makeButton("Run its source", "runSource",
                     "Open the source as a program, and run it on the simulated GPU. It runs with "
                     "your own rights, so run only code that you trust.")),
      m_close(makeButton("×", "closeNotice", "Close this notice (Escape)")) {
    setProperty("role", "card");
    m_text->setObjectName("replayNotice");
    m_text->setWordWrap(true);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_bar->setTextVisible(false);
    m_bar->setFixedWidth(160);
    m_bar->setAccessibleName("Progress of the replay");
    m_stop->setProperty("role", "outlined");
    m_run->setProperty("role", "outlined");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(13, 4, 4, 4);
    layout->addWidget(m_text, 1);
    for (QWidget* control : std::initializer_list<QWidget*>{m_bar, m_stop, m_run, m_close}) {
        layout->addWidget(control);
    }
    hide();

    // Most replays are over before the first tick, and then nothing on the page moves.
    m_timer.setInterval(250);
    connect(&m_timer, &QTimer::timeout, this, &ReplayNotice::poll);
    connect(&job, &BackgroundJob::started, this, [this] {
        hide();
        m_timer.start();
    });
    connect(m_stop, &QToolButton::clicked, &job, &BackgroundJob::cancel);
    connect(m_run, &QToolButton::clicked, this, &ReplayNotice::runWanted);
    connect(m_close, &QToolButton::clicked, this, &ReplayNotice::clear);
}

void ReplayNotice::poll() {
    if (m_job.running()) {
        m_bar->setValue(qRound(100 * m_job.fraction()));
        showText(m_job.label() + "…", true, false);
    } else {
        clear();
    }
}

void ReplayNotice::showText(const QString& text, bool running, bool offersRun) {
    m_text->setText(text);
    m_bar->setVisible(running);
    m_stop->setVisible(running);
    m_run->setVisible(offersRun);
    m_close->setVisible(!running);
    show();
}

void ReplayNotice::showProblem(const QString& message, bool offersRun) {
    m_timer.stop();
    showText(asSentence(message) + (message.endsWith('.') ? "" : "."), false, offersRun);
}

void ReplayNotice::clear() {
    m_timer.stop();
    hide();
}

} // namespace strideview
