#include "app/compare/chart_board.h"

#include "app/charts/bar_chart.h"
#include "app/charts/line_chart.h"
#include "app/compare/cost_plots.h"
#include "app/compare/cost_words.h"

namespace strideview {
namespace {

/// What that many charts need side by side.
constexpr int widthOfFour = 940;
constexpr int widthOfTwo = 520;
/// Between the cards, and between a card's edge and its charts.
constexpr int cardGap = 8;
constexpr int inset = 4;

bool isStage(Cost cost) {
    return cost >= Cost::Allocation;
}

} // namespace

ChartBoard::ChartBoard(QWidget* parent) : QWidget(parent) {
    for (QFrame*& card : m_cards) {
        card = new QFrame(this);
        card->setProperty("role", "card");
    }
    for (const Cost cost : allCosts) {
        BarChart* bars = m_bars.emplace_back(new BarChart(this));
        LineChart* lines = m_lines.emplace_back(new LineChart(this));
        bars->setRoomForLimit(isStage(cost));
        connect(bars, &PanelChart::pointed, this, &ChartBoard::setHighlighted);
        connect(bars, &PanelChart::pressed, this, [this, cost] { emit chosen(cost); });
        connect(lines, &PanelChart::pressed, this, [this, cost, lines](QPoint place) {
            emit chosen(cost);
            if (const auto column = lines->columnAt(place)) {
                emit columnChosen(*column);
            }
        });
    }
}

BarChart& ChartBoard::bars(Cost cost) const {
    return *m_bars.at(static_cast<std::size_t>(cost));
}

LineChart& ChartBoard::lines(Cost cost) const {
    return *m_lines.at(static_cast<std::size_t>(cost));
}

PanelChart& ChartBoard::shown(Cost cost) const {
    return m_sweep ? static_cast<PanelChart&>(lines(cost)) : bars(cost);
}

void ChartBoard::showBars(const SizeResult& size, const DeviceInfo& device) {
    for (const Cost cost : allCosts) {
        bars(cost).setHeading(titleOf(cost, size.kernel), subtitleOf(cost, device), tipOn(cost));
        bars(cost).setPlot(barsOf(cost, size));
    }
    m_sweep = false;
    arrange();
}

void ChartBoard::showLines(const BenchReport& report, SweepForms forms) {
    for (const Cost cost : allCosts) {
        QString title = titleOf(cost, report.sizes.front().kernel);
        if (cost == Cost::Bytes) {
            title += " ÷ data";
        } else if (phasesOf(cost).size() > 1) {
            title.remove("Kernel: "); // its own name and its form are all that fits
            title += ", " + formOf(*sweptPhaseOf(cost, report, forms));
        }
        lines(cost).setHeading(title, subtitleOf(cost, report.device), tipOn(cost));
        lines(cost).setPlot(linesOf(cost, report, forms));
    }
    m_sweep = true;
    arrange();
}

void ChartBoard::setChosen(Cost cost) {
    for (const Cost each : allCosts) {
        bars(each).setChosen(each == cost);
        lines(each).setChosen(each == cost);
    }
}

void ChartBoard::setHighlighted(const QString& candidate) {
    for (const Cost cost : allCosts) {
        bars(cost).setHighlighted(candidate);
        lines(cost).setHighlighted(candidate);
    }
}

void ChartBoard::setScale(double scale) {
    m_scale = scale;
    for (const Cost cost : allCosts) {
        bars(cost).setScale(scale);
        lines(cost).setScale(scale);
    }
    arrange();
}

void ChartBoard::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void ChartBoard::arrange() {
    const std::span costs(allCosts);
    std::vector<std::span<const Cost>> groups{costs.first(3), costs.subspan(3)};
    if (width() < widthOfFour) {
        groups = {costs.first(1), costs.subspan(1, 1), costs.subspan(2, 1), costs.subspan(3, 2),
                  costs.subspan(5)};
    }
    // What headings and keys take of a card, and the least for its plots.
    const auto frameOf = [this](Cost cost) {
        return (isStage(cost) ? 76 : 61) * m_scale + 2 * inset + cardGap;
    };
    const auto plotOf = [this](Cost cost) {
        const auto rows = static_cast<double>(bars(cost).plot().rows.size());
        return m_scale * (m_sweep ? 110 : (isStage(cost) ? 27 : 15) * std::max(rows, 1.0));
    };
    double frames = -cardGap;
    double plots = 0;
    for (const auto group : groups) {
        frames += frameOf(group.front());
        plots += plotOf(group.front());
    }
    setMinimumSize(widthOfTwo, qRound(frames + plots));

    const double stretch = (height() - frames) / plots;
    double top = 0;
    for (std::size_t index = 0; index < m_cards.size(); ++index) {
        m_cards[index]->setVisible(index < groups.size());
        if (index < groups.size()) {
            const Cost first = groups[index].front();
            const int from = qRound(top);
            top += frameOf(first) + plotOf(first) * stretch;
            m_cards[index]->setGeometry(0, from, width(), qRound(top) - cardGap - from);
            arrangeCharts(m_cards[index]->geometry(), groups[index]);
        }
    }
}

void ChartBoard::arrangeCharts(const QRect& card, std::span<const Cost> costs) {
    const int nameWidth = m_sweep ? 0 : bars(Cost::RoundTrip).widthOfNames();
    const int each = (card.width() - 2 * inset - nameWidth) / static_cast<int>(costs.size());
    int left = inset;
    for (const Cost cost : costs) {
        const int names = cost == costs.front() ? nameWidth : 0;
        bars(cost).setNameWidth(names);
        bars(cost).setVisible(!m_sweep);
        lines(cost).setVisible(m_sweep);
        shown(cost).setGeometry(left, card.top() + inset, names + each, card.height() - 2 * inset);
        left += names + each;
    }
}

} // namespace strideview
