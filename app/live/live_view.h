#pragma once

#include "app/live/live_controller.h"
#include "app/live/result_saver.h"
#include "app/look/view.h"

class QBoxLayout;

namespace strideview {

class ChangedFileOffer;
class CompareOptions;
class LiveCharts;
class LiveOptions;
class LivePane;
class LiveReadout;
class LiveToolbar;
class LookOptions;
class MismatchBar;
class NoticeBar;

/// Runs a kernel on the source, and shows its input, its result and their difference from the
/// device.
class LiveView : public View {
    Q_OBJECT

public:
    explicit LiveView(SurfaceChoice surface, QWidget* parent = nullptr);

    [[nodiscard]] LiveController& controller() { return m_controller; }
    [[nodiscard]] LiveCanvas& canvas(Subject subject = Subject::Result) const;
    /// Opens a second file, to compare the result with.
    void compareWith(const QString& path);
    [[nodiscard]] const Viewing& viewing() const { return m_viewing; }
    /// While this is on, the view shows only the input until it is given a session.
    void setOwnKernel(bool own);
    /// Takes a session of a user's own kernel on source(). The zoom, the reference and the
    /// selection stay as they are.
    void showOwnSession(std::shared_ptr<LiveSession> session);
    /// Work that the user waits for, besides job().
    [[nodiscard]] BackgroundJob& referenceJob() const;
    [[nodiscard]] BackgroundJob& savingJob() { return m_saver.job(); }

    [[nodiscard]] QWidget* sidePanel() const override;
    [[nodiscard]] QString status() const override;
    bool handleKey(const QKeyEvent& event) override;
    [[nodiscard]] std::function<QImage()> pictureMaker() override;

signals:
    void ownKernelWanted(bool fresh);
    /// The cell is one of the result of a user's own kernel.
    void whyWanted(strideview::CellIndex cell);

protected:
    void rebuild() override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeSidePanel();
    void assemble();
    void connectRun();
    void connectViewing();
    void connectSaving();
    void connectOwnKernel();
    void adoptSource();
    void askWhy();
    [[nodiscard]] LivePane& pane(Subject subject) const;

    void begin(std::shared_ptr<LiveSession> session);
    void adaptOptions();
    void toggleRunning();
    void showNothing(const QString& reason);
    /// About something that the user asked for. Empty takes it away.
    void complain(const QString& message);
    void refresh();
    [[nodiscard]] QString titleOf(Subject subject) const;

    /// Lays the view out for m_viewing and the toolbar's choice, and has it painted.
    void arrange();
    void activate(Subject subject);
    void showSlice(int slice);
    void goTo(CellIndex cell);
    void goToTyped(const QString& text);
    void seekMismatch(Jump jump);
    void moveSelection(int rows, int columns);
    void copyValue();
    bool handleCellKey(int key);

    Viewing m_viewing;
    /// By Subject.
    std::array<LivePane*, allSubjects.size()> m_panes;
    LiveController m_controller;
    ResultSaver m_saver;
    LiveOptions* m_options;
    LookOptions* m_look;
    CompareOptions* m_compare;
    QWidget* m_sidePanel;
    NoticeBar* m_obstacle;
    NoticeBar* m_complaint;
    ChangedFileOffer* m_changedReference;
    MismatchBar* m_mismatches;
    LiveToolbar* m_toolbar;
    LiveCharts* m_charts;
    LiveReadout* m_readout;
    QBoxLayout* m_middle;

    std::weak_ptr<const Matrix> m_shownSource;
    /// While a user's own kernel is open, this is its name, which is empty until it has run.
    std::optional<QString> m_ownName;
    bool m_interopPossible = false;
    /// Told at the first launch, since they are about the result.
    std::vector<std::string> m_notesDue;
    QString m_savedPath;
    QTimer m_savedTimer;
};

} // namespace strideview
