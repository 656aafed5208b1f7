#pragma once

#include "app/look/view.h"

class QLabel;
class QStackedLayout;
class QToolButton;

namespace strideview {

class BenchOptions;
class Measurer;
class ResultsPage;
struct BenchReport;

/// Measures what each layout costs, for the source or for a sweep of sizes, and charts it.
class CompareView : public View {
    Q_OBJECT

public:
    explicit CompareView(QWidget* parent = nullptr);

    /// Measuring waits for as long as this says that other work is going on.
    void setDisturbance(std::function<bool()> disturbed);
    /// The figures on show; null if there are none.
    [[nodiscard]] std::shared_ptr<const BenchReport> report() const;
    /// Nothing more is to come, and nothing was cut short.
    [[nodiscard]] bool complete() const;
    [[nodiscard]] QString title() const;
    /// Lets go of the figures of an earlier source, and so of its memory.
    void dropOldSource();

    [[nodiscard]] QWidget* sidePanel() const override { return m_sidePanel; }
    [[nodiscard]] QString status() const override;
    bool handleKey(const QKeyEvent& event) override;
    [[nodiscard]] std::function<QImage()> pictureMaker() override;

protected:
    void rebuild() override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makePrompt();
    /// False if the options make no request.
    bool aim();
    void measure();
    void toggleMeasuring();
    void refresh();
    void showResults(const BenchReport& report);
    void showPrompt();

    Measurer* m_measurer;
    BenchOptions* m_options;
    QWidget* m_sidePanel;
    QStackedLayout* m_pages;
    QLabel* m_promptTitle;
    QLabel* m_promptText;
    QToolButton* m_promptButton;
    /// Made when it is first needed, as its charts would slow the start.
    ResultsPage* m_results = nullptr;
    /// Why the options make no request; empty if they do.
    QString m_refusal;
    /// Measuring was stopped by leaving the view, not by the user.
    bool m_interrupted = false;
};

} // namespace strideview
