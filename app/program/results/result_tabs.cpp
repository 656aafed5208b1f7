#include "app/program/results/result_tabs.h"

#include "app/look/widgets.h"
#include "app/program/results/costs_tab.h"
#include "app/program/results/findings_list.h"
#include "app/program/results/output_view.h"
#include "app/steps/step_list.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QTabBar>

namespace strideview {
namespace {

QWidget* pageOf(std::initializer_list<QWidget*> parts) {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(6, 4, 2, 2);
    layout->setSpacing(2);
    for (QWidget* part : parts) {
        layout->addWidget(part);
    }
    return page;
}

} // namespace

ResultTabs::ResultTabs(Playhead& playhead, QWidget* inputPage, QWidget* parent)
    : QTabWidget(parent),
      m_findings(new FindingsList),
      m_output(new OutputView),
      m_outputHint(new ElidedLabel("quiet")),
      m_costs(new CostsTab(playhead)) {
    setObjectName("programTabs");
    tabBar()->setFocusPolicy(Qt::TabFocus);
    tabBar()->setAccessibleName("Findings, steps, output, costs and input");
    auto* steps = new StepList(playhead);
    steps->setObjectName("programSteps");
    m_outputHint->setObjectName("outputHint");
    m_outputHint->setContentsMargins(12, 0, 0, 2);
    addTab(pageOf({m_findings}), "Findings");
    addTab(pageOf({steps}), "Steps");
    addTab(pageOf({m_output, m_outputHint}), "Output");
    addTab(m_costs, "Costs");
    addTab(inputPage, "Input");
    // The tab's parts have fixed heights, which must not bind the other tabs or the window.
    m_costs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(this, &QTabWidget::currentChanged, this, &ResultTabs::suitHeight);
    connect(m_costs, &CostsTab::heightWanted, this, &ResultTabs::suitHeight);
    connect(&playhead, &Playhead::moved, this,
            [this, &playhead] { showOutputOf(playhead.position().step); });
}

void ResultTabs::setReport(const RunReport& report, bool counted) {
    m_findings->setReport(report);
    setTabText(placeOf(Findings),
               counted ? QString("Findings (%1)").arg(report.findingCount) : "Findings");
    const bool goodNews = counted && std::ranges::all_of(report.entries, [](const auto& entry) {
                              return entry.sign == Sign::Clean || entry.sign == Sign::Note;
                          });
    if (!goodNews || currentIndex() == placeOf(Input)) {
        setCurrentIndex(placeOf(Findings));
    }
}

void ResultTabs::setTranscript(std::shared_ptr<const Transcript> transcript) {
    if (!transcript) {
        m_costs->forgetRuns();
    }
    m_output->setTranscript(std::move(transcript));
    showOutputOf(0);
}

void ResultTabs::setInputAvailable(bool available) {
    setTabVisible(placeOf(Input), available);
}

void ResultTabs::setKernelPages(QWidget* launch, QWidget* view) {
    if (std::exchange(m_hasKernelPages, false)) {
        removeTab(count() - 1);
        removeTab(0);
    }
    if (launch != nullptr) {
        m_hasKernelPages = true;
        insertTab(0, launch, "Launch");
        addTab(view, "View");
        showLaunchPage();
    }
    // Six tabs have to fit the narrowest pane.
    tabBar()->setStyleSheet(launch != nullptr ? "QTabBar::tab { padding: 7px 7px 5px; }" : "");
    setInputAvailable(launch == nullptr);
}

void ResultTabs::showLaunchPage() {
    setCurrentIndex(0);
}

bool ResultTabs::needsTrace() const {
    return currentIndex() >= placeOf(Steps) && currentIndex() <= placeOf(Costs);
}

void ResultTabs::suitHeight() {
    constexpr int leastAbove = 130;
    auto* splitter = qobject_cast<QSplitter*>(parentWidget());
    if (splitter == nullptr || splitter->count() != 2) {
        return;
    }
    if (currentIndex() != placeOf(Costs)) {
        if (!m_usualSizes.isEmpty()) {
            splitter->setSizes(std::exchange(m_usualSizes, {}));
        }
        return;
    }
    // It does not shrink meanwhile, so that the source stands still from launch to launch.
    const QList<int> sizes = splitter->sizes();
    const int whole = sizes[0] + sizes[1];
    const int wanted = std::min(tabBar()->height() + m_costs->wantedHeight(), whole - leastAbove);
    if (wanted > sizes[1]) {
        m_usualSizes = m_usualSizes.isEmpty() ? sizes : m_usualSizes;
        splitter->setSizes({whole - wanted, wanted});
    }
}

void ResultTabs::showOutputOf(std::size_t step) {
    m_output->setStep(step);
    m_outputHint->setText(m_output->hint());
}

} // namespace strideview
