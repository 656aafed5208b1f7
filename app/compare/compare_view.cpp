#include "app/compare/compare_view.h"

#include "app/compare/bench_options.h"
#include "app/compare/chart_board.h"
#include "app/compare/cost_plots.h"
#include "app/compare/cost_words.h"
#include "app/compare/measurer.h"
#include "app/compare/results_page.h"
#include "app/look/widgets.h"
#include "core/base/error.h"
#include "core/base/text.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QStackedLayout>

namespace strideview {
namespace {

/// Small enough to be measured unasked. A jagged layout makes several calls for each row.
bool isQuick(const BenchRequest& request) {
    return request.matrix && request.matrix->elementCount() <= std::size_t{1} << 20 &&
           request.matrix->shape().totalRows() <= 2048;
}

bool anyTakesPart(const BenchReport& report) {
    return std::ranges::any_of(report.sizes, [](const SizeResult& size) {
        return std::ranges::any_of(size.candidates,
                                   [](const auto& result) { return result.skipped.empty(); });
    });
}

QWidget* scrolling(QWidget* content, QWidget* parent) {
    auto* area = new QScrollArea(parent);
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

} // namespace

CompareView::CompareView(QWidget* parent)
    : View(parent),
      m_measurer(new Measurer(job(), this)),
      m_options(new BenchOptions),
      m_sidePanel(scrolling(m_options, this)),
      m_pages(new QStackedLayout(this)),
      m_promptTitle(makeLabel()),
      m_promptText(makeLabel({}, "quiet")),
      m_promptButton(makeButton("Measure", "measureNow", "Start measuring (Space)")) {
    setAccessibleName("Comparison of layouts");
    m_pages->addWidget(makePrompt());
    connect(m_measurer, &Measurer::changed, this, &CompareView::refresh);
    connect(m_options, &BenchOptions::requestChanged, this, &CompareView::invalidate);
    connect(m_options, &BenchOptions::viewingChanged, this, &CompareView::refresh);
    connect(m_options, &BenchOptions::measurePressed, this, &CompareView::toggleMeasuring);
    connect(m_options, &BenchOptions::sizesEntered, this, &CompareView::measure);
    connect(m_promptButton, &QToolButton::clicked, this, &CompareView::measure);
}

QWidget* CompareView::makePrompt() {
    m_promptTitle->setObjectName("promptTitle");
    m_promptTitle->setStyleSheet("font-size: 22px; font-weight: bold;");
    m_promptText->setObjectName("promptText");
    m_promptText->setStyleSheet("font-size: 15px;");
    m_promptButton->setProperty("role", "primary");
    m_promptButton->setStyleSheet("font-size: 15px; padding: 8px 32px;");
    auto* prompt = new QWidget;
    auto* column = new QVBoxLayout(prompt);
    column->setContentsMargins(90, 10, 90, 10);
    column->setSpacing(16);
    column->addStretch(4);
    for (QLabel* label : {m_promptTitle, m_promptText}) {
        label->setWordWrap(true);
        label->setAlignment(Qt::AlignCenter);
        column->addWidget(label);
    }
    column->addWidget(m_promptButton, 0, Qt::AlignCenter);
    column->addStretch(5);
    return prompt;
}

void CompareView::setDisturbance(std::function<bool()> disturbed) {
    m_measurer->setDisturbance(std::move(disturbed));
}

void CompareView::dropOldSource() {
    m_measurer->forgetMatrixUnless(source().matrix.get());
}

bool CompareView::aim() {
    try {
        BenchRequest request = m_options->requestFor(source(), device());
        m_refusal.clear();
        m_measurer->aim(std::move(request), device());
    } catch (const Error& error) {
        m_refusal = asSentence(qtText(error.what())) + ".";
        job().cancel();
        refresh();
    }
    return m_refusal.isEmpty();
}

void CompareView::rebuild() {
    const bool interrupted = std::exchange(m_interrupted, false);
    if (!aim()) {
        return;
    }
    const Measurement& now = m_measurer->current();
    if (isQuick(now.request) && (now.state == MeasureState::Unmeasured ||
                                 (now.state == MeasureState::Stopped && interrupted))) {
        m_measurer->start();
    }
}

void CompareView::measure() {
    // The sizes may have been typed and not yet entered.
    if (source().matrix && aim() && !job().running()) {
        m_measurer->start();
    }
}

void CompareView::toggleMeasuring() {
    if (job().running()) {
        job().cancel();
    } else {
        measure();
    }
}

void CompareView::hideEvent(QHideEvent* event) {
    if (!event->spontaneous() && job().running()) { // a minimised window may finish a long sweep
        job().cancel();
        m_interrupted = true;
        invalidate();
    }
}

std::shared_ptr<const BenchReport> CompareView::report() const {
    const auto& report = m_measurer->current().report;
    return m_refusal.isEmpty() && report && anyTakesPart(*report) ? report : nullptr;
}

bool CompareView::complete() const {
    return m_measurer->current().state == MeasureState::Done;
}

QString CompareView::title() const {
    if (!m_options->sweep()) {
        return source().matrix ? qtText(source().title()) : QString();
    }
    const BenchRequest& request = m_measurer->current().request;
    return m_refusal.isEmpty() ? "Sweep · " + qtText(counted(request.sizes.size(), "size")) + ", " +
                                     qtText(nameOf(request.type))
                               : "Sweep";
}

QString CompareView::status() const {
    if (m_measurer->current().state == MeasureState::Waiting) {
        return "Waiting for other work to end, which would distort the times";
    }
    return report() ? "Click a chart, or press Left or Right, for its verdict" : QString();
}

void CompareView::refresh() {
    const auto shown = report();
    QStringList sizes;
    if (shown && m_options->sweep()) {
        for (const SizeResult& size : shown->sizes) {
            sizes << qtText(size.shape.text());
        }
    }
    m_options->offerSizes(sizes);
    m_options->setMeasureText(m_measurer->current().underWay() ? "Stop"
                              : shown                          ? "Measure again"
                                                               : "Measure");
    if (shown) {
        showResults(*shown);
    } else {
        showPrompt();
    }
    emit statusChanged();
}

void CompareView::showResults(const BenchReport& report) {
    if (m_results == nullptr) {
        m_results = new ResultsPage;
        m_pages->addWidget(m_results);
        connect(&m_results->board(), &ChartBoard::columnChosen, this, [this](std::size_t column) {
            m_options->showSize(sizesInOrder(*this->report()).at(column));
        });
    }
    const Measurement& now = m_measurer->current();
    QString note;
    if (now.state == MeasureState::Stopped) {
        note = "Measuring was stopped, so some figures are missing.";
    } else if (now.state == MeasureState::Failed) {
        note = "Measuring failed, so some figures are missing: " + now.failure + ".";
    }
    m_results->showReport(report, now.request.sizes.size() > 1 ? m_options->shownSize() : 0,
                          m_options->forms(),
                          now.underWay() ? "Measuring…" : "No round trip was measured.", note);
    m_pages->setCurrentWidget(m_results);
}

void CompareView::showPrompt() {
    const Measurement& now = m_measurer->current();
    QString title = "Which layout is faster?";
    QString text;
    bool offered = false;
    if (!m_refusal.isEmpty()) {
        title = "Nothing to measure";
        text = m_refusal;
    } else if (now.state == MeasureState::Failed) {
        title = "Measuring failed";
        text = asSentence(now.failure) + ".";
        offered = true;
    } else if (now.state == MeasureState::Done) {
        title = "No layout can take part";
        text = leftOutOf(now.report->sizes).join('\n');
    } else if (now.underWay()) {
        text = "Measuring…";
    } else if (now.request.kernel) {
        text = QString("Times the allocation, the upload, %1 and the download of %2, in %3.\nThat "
                       "may take a while, so figures appear as they come.")
                   .arg(qtText(nameOf(*now.request.kernel)),
                        now.request.matrix ? qtText(source().title())
                                           : qtText(counted(now.request.sizes.size(), "size")),
                        qtText(counted(now.request.candidates.size(), "layout")));
        offered = true;
    }
    m_promptTitle->setText(title);
    m_promptText->setText(text);
    m_promptButton->setVisible(offered);
    m_pages->setCurrentIndex(0);
}

bool CompareView::handleKey(const QKeyEvent& event) {
    if (report() && m_results->handleKey(event.key())) {
        return true;
    }
    const std::optional<std::size_t> size = m_options->shownSize();
    switch (event.key()) {
    case Qt::Key_Space:
        toggleMeasuring();
        return true;
    case Qt::Key_PageDown:
        m_options->showSize(size ? *size + 1 : 0);
        return true;
    case Qt::Key_PageUp:
        m_options->showSize(size > 0U ? std::optional(*size - 1) : std::nullopt);
        return true;
    case Qt::Key_Escape:
        m_options->showSize(std::nullopt);
        return true;
    default:
        return false;
    }
}

std::function<QImage()> CompareView::pictureMaker() {
    if (!report()) {
        return {};
    }
    return [image = m_results->widget()->grab().toImage()] { return image; };
}

} // namespace strideview
