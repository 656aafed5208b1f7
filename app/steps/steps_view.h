#pragma once

#include "app/look/view.h"
#include "app/steps/playhead.h"
#include "app/steps/run_options.h"

class QToolButton;

namespace strideview {

class ArraysView;
class FindingCard;
class Inspection;
class LaunchPanel;
class LegendRow;
class StepsCanvas;
class ViewAsCommand;

/// Records the source in the chosen layouts, or takes a saved trace, and steps through it.
class StepsView : public View {
    Q_OBJECT

public:
    explicit StepsView(QWidget* parent = nullptr);
    ~StepsView() override;

    /// Drops the source: a saved trace cannot be run again. With an inspection of the same trace,
    /// its launches can be replayed.
    void showTrace(std::shared_ptr<const Plan> plan, std::shared_ptr<Inspection> inspection = {});
    /// Drops the source and the trace, and puts a sentence in the picture's place.
    void showMessage(const QString& message);

    [[nodiscard]] Playhead& playhead() { return m_playhead; }
    [[nodiscard]] StepsCanvas& canvas() const { return *m_canvas; }
    [[nodiscard]] ArraysView& arrays() const { return *m_arrays; }
    /// Whether the page of whole arrays is on show in place of the picture of memory.
    [[nodiscard]] bool showsArrays() const { return m_showsArrays; }
    /// The choice holds for steps of the same kind: for launches, for all others, or for one
    /// finding.
    void chooseArrays(bool shown);

    [[nodiscard]] QWidget* sidePanel() const override { return m_sidePanel; }
    [[nodiscard]] QString status() const override;
    bool handleKey(const QKeyEvent& event) override;
    [[nodiscard]] std::function<QImage()> pictureMaker() override;

signals:
    /// The user has picked one of a kernel's accesses, which this line makes.
    void lineWanted(const strideview::SourcePlace& place);

protected:
    void rebuild() override;

private:
    void choosePage();
    void showPage(bool arrays);
    void showCards();
    void showRecording(std::shared_ptr<const Plan> plan, std::size_t uploadedStep,
                       const RunRequest& request);
    void dropSource();
    void showNothing(const QString& reason);

    Playhead m_playhead;
    StepsCanvas* m_canvas;
    ArraysView* m_arrays;
    LegendRow* m_legend;
    QWidget* m_transport;
    QWidget* m_blockTransport;
    QToolButton* m_pageSwitch;
    QWidget* m_captionCard;
    FindingCard* m_findingCard;
    LaunchPanel* m_launchPanel;
    ViewAsCommand* m_viewAs;
    RunOptions* m_options;
    QWidget* m_sidePanel;
    /// What the trace on show was recorded with, and where it opened; nothing for a saved one.
    std::optional<RunRequest> m_recorded;
    Position m_opening;
    bool m_showsArrays = false;
    bool m_arraysAtLaunches = true;
    bool m_arraysElsewhere = false;
    /// The user's choices of page, by the places of findings in Trace::findings().
    std::map<std::size_t, bool> m_arraysAtFindings;
};

} // namespace strideview
