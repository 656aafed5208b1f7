#pragma once

#include "app/program/results/run_report.h"

#include <QTabWidget>
#include <memory>

class QLabel;

namespace strideview {

class CostsTab;
class FindingsList;
class OutputView;
class Playhead;
class Transcript;

/// Under the editor: Findings, Steps, Output, Costs, and the page that gives the next run its
/// input.
class ResultTabs : public QTabWidget {
    Q_OBJECT

public:
    ResultTabs(Playhead& playhead, QWidget* inputPage, QWidget* parent = nullptr);

    [[nodiscard]] FindingsList& findings() const { return *m_findings; }
    [[nodiscard]] CostsTab& costs() const { return *m_costs; }

    /// Comes to the front with the report, unless that is all good news and the user is reading the
    /// steps, the output or the costs. `counted` is false while there has been no run.
    void setReport(const RunReport& report, bool counted);
    /// Null before any run.
    void setTranscript(std::shared_ptr<const Transcript> transcript);
    void setInputAvailable(bool available);
    /// Adds a first tab for a kernel's launch and a last one for the Live view's options, or with
    /// null pages removes them.
    void setKernelPages(QWidget* launch, QWidget* view);
    void showLaunchPage();
    /// Whether the current tab shows a part of the trace.
    [[nodiscard]] bool needsTrace() const;

private:
    /// The tabs that are always there, in their order.
    enum Tab : std::uint8_t { Findings, Steps, Output, Costs, Input };

    [[nodiscard]] int placeOf(Tab tab) const { return tab + (m_hasKernelPages ? 1 : 0); }
    void showOutputOf(std::size_t step);
    /// In a splitter, it grows for the Costs tab, and gives the room back when that is left.
    void suitHeight();

    FindingsList* m_findings;
    OutputView* m_output;
    QLabel* m_outputHint;
    CostsTab* m_costs;
    bool m_hasKernelPages = false;
    /// Empty unless it has grown for the Costs tab.
    QList<int> m_usualSizes;
};

} // namespace strideview
