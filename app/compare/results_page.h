#pragma once

#include "app/compare/cost.h"

#include <QScrollArea>

class QLabel;
class QStackedLayout;

namespace strideview {

class ChartBoard;
class SweepKey;

/// A report: its verdict on the round trip and on one more cost, its charts, and what it leaves
/// out.
class ResultsPage : public QScrollArea {
    Q_OBJECT

public:
    explicit ResultsPage(QWidget* parent = nullptr);

    /// One size as bars or, with none, all as lines; the report has at least one. `interim` stands
    /// for the headline while there is no round trip to judge, and `note` goes under the charts.
    void showReport(const BenchReport& report, std::optional<std::size_t> size, SweepForms forms,
                    const QString& interim = {}, const QString& note = {});
    /// False for a key that is not an arrow.
    bool handleKey(int key);
    [[nodiscard]] ChartBoard& board() const { return *m_board; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeVerdicts();
    void showVerdicts(const SizeResult& size, const DeviceInfo& device, bool named,
                      const QString& interim);
    /// The cost whose verdict follows the headline.
    void choose(Cost cost);
    void setScale(double scale);

    QLabel* m_headline;
    /// A label for each Cost, so that the card's height does not change with the choice.
    QStackedLayout* m_details;
    SweepKey* m_key;
    ChartBoard* m_board;
    QLabel* m_notes;
    Cost m_chosen = Cost::Kernel;
    double m_scale = 0;
};

} // namespace strideview
