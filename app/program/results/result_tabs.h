#pragma once

#include "app/program/results/run_report.h"

#include <QTabWidget>
#include <memory>

class QLabel;

namespace strideview {

class FindingsList;
class OutputView;
class Playhead;
class Transcript;

/// Under the editor: Findings, Steps, Output, and the page that gives the next run its input.
class ResultTabs : public QTabWidget {
    Q_OBJECT

public:
    ResultTabs(Playhead& playhead, QWidget* inputPage, QWidget* parent = nullptr);

    [[nodiscard]] FindingsList& findings() const { return *m_findings; }

    /// Comes to the front with the report, unless that is all good news and the user is reading the
    /// steps or the output. `counted` is false while there has been no run.
    void setReport(const RunReport& report, bool counted);
    /// Null before any run.
    void setTranscript(std::shared_ptr<const Transcript> transcript);
    void setInputAvailable(bool available);

private:
    void showOutputOf(std::size_t step);

    FindingsList* m_findings;
    OutputView* m_output;
    QLabel* m_outputHint;
};

} // namespace strideview
