#pragma once

#include "app/jobs/background_job.h"
#include "app/steps/costs/costs_table.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace strideview {

class CostsDrawingView;
class CostsRowsView;
class Plan;
class Playhead;

/// What each access costs in the launch that is nearest to the playhead, against the run before,
/// and one warp of the access that the user picks. It reads a launch only while it is shown.
class CostsTab : public QWidget {
    Q_OBJECT

public:
    explicit CostsTab(Playhead& playhead, QWidget* parent = nullptr);

    /// Tells that the next run is of another program, and compares with nothing.
    void forgetRuns();
    /// The height at which all that it shows has room.
    [[nodiscard]] int wantedHeight() const;

signals:
    void lineWanted(const strideview::SourcePlace& place);
    void heightWanted();
    void failed(const QString& message);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeader();
    void takePlan();
    void follow();
    void readLaunch(std::optional<std::size_t> step);
    [[nodiscard]] QString comparison() const;
    void showHeader();
    void showPick(std::optional<std::size_t> row);
    void pick(std::optional<std::size_t> row);
    void goToLaunch(int direction);
    void exportAs(const QString& kind, const QString& suffix);

    Playhead& m_playhead;
    /// The run on show, the one before it, and the last one that had another source.
    std::shared_ptr<const Plan> m_plan;
    std::shared_ptr<const Plan> m_lastRun;
    std::shared_ptr<const Plan> m_beforeEdit;
    /// False until the launch of a new plan has been read.
    bool m_read = false;
    std::optional<std::size_t> m_step;
    QString m_call;
    Launch m_launch;
    CostsTable m_table;
    QString m_comparison;
    std::optional<std::size_t> m_picked;

    QLabel* m_title;
    QLabel* m_stepLabel;
    QToolButton* m_previous;
    QToolButton* m_next;
    QToolButton* m_export;
    CostsRowsView* m_rows;
    CostsDrawingView* m_warp;
    CostsDrawingView* m_summary;
    BackgroundJob m_exporting;
};

} // namespace strideview
