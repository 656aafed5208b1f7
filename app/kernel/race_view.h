#pragma once

#include "app/jobs/own_kernel/race.h"
#include "app/look/view.h"

class QFrame;
class QLabel;
class QToolButton;

namespace strideview {

class BarChart;

/// Takes Compare's place while a user's own kernels are open, and ranks those.
class RaceView : public View {
    Q_OBJECT

public:
    using Request = std::pair<KernelJob, RaceRules>;

    explicit RaceView(QWidget* parent = nullptr);

    /// `request` says what would be raced now.
    void setRequester(std::function<Request()> request) { m_request = std::move(request); }
    /// Drops the figures. With `unasked`, new ones are measured as soon as the view is shown.
    void forget(bool unasked);
    /// It is null while there are no figures.
    [[nodiscard]] const Race* race() const { return m_race ? &*m_race : nullptr; }

    [[nodiscard]] QWidget* sidePanel() const override { return nullptr; }
    [[nodiscard]] QString status() const override;
    bool handleKey(const QKeyEvent& event) override;
    [[nodiscard]] std::function<QImage()> pictureMaker() override;

protected:
    void rebuild() override;

private:
    void measure();
    void showText(const QString& headline, const QString& details);
    void showRace(Race race);

    std::function<Request()> m_request;
    bool m_unasked = false;
    std::optional<Race> m_race;
    QLabel* m_headline;
    QLabel* m_details;
    QLabel* m_notes;
    QToolButton* m_measure;
    QFrame* m_card;
    /// It is made when it is first needed, as it would slow the start.
    BarChart* m_chart = nullptr;
};

} // namespace strideview
