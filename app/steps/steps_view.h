#pragma once

#include "app/look/view.h"
#include "app/steps/playhead.h"
#include "app/steps/run_options.h"

namespace strideview {

class FindingCard;
class LaunchPanel;
class StepsCanvas;
class ViewAsCommand;

/// Records the source in the chosen layouts, or takes a saved trace, and steps through it.
class StepsView : public View {
    Q_OBJECT

public:
    explicit StepsView(QWidget* parent = nullptr);

    /// Drops the source: a saved trace cannot be run again.
    void showTrace(std::shared_ptr<const Plan> plan);
    /// Drops the source and the trace, and puts a sentence in the picture's place.
    void showMessage(const QString& message);

    [[nodiscard]] Playhead& playhead() { return m_playhead; }
    [[nodiscard]] StepsCanvas& canvas() const { return *m_canvas; }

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
    void showCards();
    void showRecording(std::shared_ptr<const Plan> plan, std::size_t uploadedStep,
                       const RunRequest& request);
    void dropSource();
    void showNothing(const QString& reason);

    Playhead m_playhead;
    StepsCanvas* m_canvas;
    QWidget* m_captionCard;
    FindingCard* m_findingCard;
    LaunchPanel* m_launchPanel;
    ViewAsCommand* m_viewAs;
    RunOptions* m_options;
    QWidget* m_sidePanel;
    /// What the trace on show was recorded with, and where it opened; nothing for a saved one.
    std::optional<RunRequest> m_recorded;
    Position m_opening;
};

} // namespace strideview
