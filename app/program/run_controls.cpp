#include "app/program/run_controls.h"

#include "app/look/shortcuts.h"
#include "app/look/widgets.h"
#include "app/style/theme.h"
#include "core/program/program.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QSpinBox>

namespace strideview {

RunControls::RunControls(const QString& gpuObstacle, QWidget* parent)
    : QWidget(parent),
      m_stop(makeButton("Stop", "stopProgram", "End the run and show its steps so far (Shift+F5)")),
      m_arguments(named(new QLineEdit, "arguments",
                        "The program's arguments. Put double quotes round one with spaces.")),
      m_input(named(new QPlainTextEdit, "input", "What the program reads from standard input")),
      m_buildOptions(named(new QLineEdit, "buildOptions",
                           "The program's other source files and nvcc's options, such as "
                           "kernels.cu -I ../include -DN=64")),
      m_timeLimit(named(new QSpinBox, "timeLimit", "The run is stopped after this long")),
      m_inputPage(makeInputPage()) {
    auto* run = makeButton("▶  Run", "runProgram",
                           "Run on the simulated GPU, with every check (Ctrl+R or F5)");
    auto* runOnGpu = makeButton("Run on GPU", "runOnGpu",
                                "Run on the real GPU, with fewer checks (Ctrl+Shift+R)");
    if (!gpuObstacle.isEmpty()) {
        runOnGpu->setEnabled(false);
        runOnGpu->setToolTip(plainToolTip(gpuObstacle));
    }
    run->setProperty("role", "primary");
    run->setMinimumWidth(72);
    m_stop->setProperty("role", "outlined");
    runOnGpu->setProperty("role", "outlined");
    m_arguments->setProperty("role", "field");
    m_arguments->setPlaceholderText("arguments");
    m_arguments->setFocusPolicy(Qt::StrongFocus);
    m_arguments->setAcceptDrops(false);
    QSizePolicy policy = m_arguments->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    m_arguments->setSizePolicy(policy);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 8, 10, 4);
    row->setSpacing(6);
    row->addWidget(run);
    row->addWidget(m_stop);
    row->addWidget(m_arguments, 1);
    row->addWidget(runOnGpu);

    addShortcut(run, QKeySequence("Ctrl+R"));
    addShortcut(run, Qt::Key_F5);
    addShortcut(runOnGpu, QKeySequence("Ctrl+Shift+R"));
    addShortcut(m_stop, QKeySequence("Shift+F5"));
    connect(run, &QToolButton::clicked, this, [this] { emit runWanted(false); });
    connect(runOnGpu, &QToolButton::clicked, this, [this] { emit runWanted(true); });
    connect(m_stop, &QToolButton::clicked, this, &RunControls::stopWanted);
    connect(m_arguments, &QLineEdit::returnPressed, run, &QToolButton::click);
    connect(m_arguments, &QLineEdit::textChanged, this, &RunControls::edited);
    connect(m_input, &QPlainTextEdit::textChanged, this, &RunControls::edited);
    connect(m_buildOptions, &QLineEdit::returnPressed, run, &QToolButton::click);
    connect(m_buildOptions, &QLineEdit::textChanged, this, &RunControls::buildOptionsEdited);
    setRunning(false);
}

QWidget* RunControls::makeInputPage() {
    m_input->setProperty("role", "field");
    m_input->setPlaceholderText("standard input");
    m_input->setFont(monoFont(13));
    m_input->setFocusPolicy(Qt::StrongFocus);
    m_input->setTabChangesFocus(true);
    m_input->setAcceptDrops(false);
    m_buildOptions->setProperty("role", "field");
    m_buildOptions->setPlaceholderText("more files, nvcc's options");
    m_buildOptions->setFocusPolicy(Qt::StrongFocus);
    m_buildOptions->setAcceptDrops(false);
    m_timeLimit->setRange(1, 3600);
    m_timeLimit->setValue(static_cast<int>(ProgramLimits().seconds));
    m_timeLimit->setSuffix(" s");
    m_timeLimit->setFocusPolicy(Qt::StrongFocus);
    auto* limit = new QHBoxLayout;
    limit->addWidget(makeLabel("Time limit", "quiet"));
    limit->addWidget(m_timeLimit);
    limit->addWidget(m_buildOptions, 1);
    limit->addStretch();
    auto* page = new QWidget(this);
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(10, 6, 10, 6);
    layout->addWidget(m_input, 1);
    layout->addLayout(limit);
    return page;
}

void RunControls::fill(ProgramRequest& request) const {
    request.arguments = QProcess::splitCommand(m_arguments->text());
    // At a terminal the last line is ended too.
    QByteArray input = m_input->toPlainText().toUtf8();
    request.input = input.isEmpty() || input.endsWith('\n') ? input : input.append('\n');
    request.limits.seconds = m_timeLimit->value();
    request.timeLimitControl = "Time limit on the Input tab";
}

QString RunControls::buildOptions() const {
    return m_buildOptions->text();
}

void RunControls::setBuildOptions(const QString& options) {
    m_buildOptions->setText(options);
}

void RunControls::setKernel(bool kernel) {
    m_buildOptions->setVisible(!kernel);
    m_arguments->setVisible(!kernel);
}

void RunControls::setRunning(bool running) {
    m_stop->setEnabled(running);
}

void RunControls::clear() {
    m_arguments->clear();
    m_input->clear();
    m_buildOptions->clear();
}

} // namespace strideview
