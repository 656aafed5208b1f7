#include "app/compare/results_page.h"

#include "app/bench/ranking.h"
#include "app/charts/line_chart.h"
#include "app/compare/chart_board.h"
#include "app/compare/cost_plots.h"
#include "app/compare/cost_words.h"
#include "app/compare/sweep_key.h"
#include "app/look/widgets.h"

#include <QBoxLayout>
#include <QScrollBar>
#include <QStackedLayout>
#include <cmath>

namespace strideview {
namespace {

QLabel* makeParagraph(const char* objectName, const char* role = "") {
    QLabel* label = makeLabel({}, role);
    label->setObjectName(objectName);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    return label;
}

/// The largest whose round trip is known, or else the smallest.
const SizeResult& judgedSizeOf(const BenchReport& report) {
    const std::vector<std::size_t> order = sizesInOrder(report);
    const auto judged = std::find_if(order.rbegin(), order.rend(), [&](std::size_t index) {
        return !rankingOf(report.sizes[index], Phase::Total).empty();
    });
    return report.sizes[judged != order.rend() ? *judged : order.front()];
}

} // namespace

ResultsPage::ResultsPage(QWidget* parent)
    : QScrollArea(parent),
      m_headline(makeParagraph("headline")),
      m_details(new QStackedLayout),
      m_key(new SweepKey),
      m_board(new ChartBoard),
      m_notes(makeParagraph("compareNotes", "quiet")) {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(10, 8, 10, 6);
    column->setSpacing(6);
    column->addWidget(makeVerdicts());
    column->addWidget(m_key);
    column->addWidget(m_board, 1);
    column->addWidget(m_notes);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    connect(m_board, &ChartBoard::chosen, this, &ResultsPage::choose);
    connect(m_key, &SweepKey::pointed, m_board, &ChartBoard::setHighlighted);
    choose(m_chosen);
    setScale(1);
}

QWidget* ResultsPage::makeVerdicts() {
    auto* verdicts = new QWidget;
    auto* column = new QVBoxLayout(verdicts);
    column->setContentsMargins(4, 0, 4, 0);
    column->setSpacing(3);
    column->addWidget(m_headline);
    column->addLayout(m_details);
    for (std::size_t cost = 0; cost < allCosts.size(); ++cost) {
        m_details->addWidget(makeParagraph("verdict"));
    }
    return verdicts;
}

void ResultsPage::showReport(const BenchReport& report, std::optional<std::size_t> size,
                             SweepForms forms, const QString& interim, const QString& note) {
    std::span sizes(report.sizes);
    if (size) {
        sizes = sizes.subspan(*size, 1);
        m_board->showBars(sizes.front(), report.device);
    } else {
        m_board->showLines(report, forms);
        m_key->setLines(m_board->lines(Cost::RoundTrip).plot().lines);
    }
    m_key->setVisible(!size);
    const SizeResult& judged = size ? sizes.front() : judgedSizeOf(report);
    showVerdicts(judged, report.device, judged.name.empty(), interim);

    QStringList notes = leftOutOf(sizes);
    for (const std::string& each : report.notes) {
        notes << asSentence(qtText(each)) + ".";
    }
    notes << qtText(caveatOf(report.device)) << note;
    notes.removeAll("");
    m_notes->setText(notes.join('\n'));
    m_notes->setVisible(!notes.isEmpty());
}

void ResultsPage::showVerdicts(const SizeResult& size, const DeviceInfo& device, bool named,
                               const QString& interim) {
    QString headline = sentencesOn(Cost::RoundTrip, size, device);
    if (named && !headline.isEmpty()) {
        headline.insert(headline.indexOf(':'), " at " + qtText(size.shape.text()));
    }
    m_headline->setText(headline.isEmpty() ? interim : headline);
    for (const Cost cost : allCosts) {
        static_cast<QLabel*>(m_details->widget(static_cast<int>(cost)))
            ->setText(cost == Cost::RoundTrip ? qtText(summaryOf(Phase::Total))
                                              : sentencesOn(cost, size, device));
    }
}

void ResultsPage::choose(Cost cost) {
    m_chosen = cost;
    m_details->setCurrentIndex(static_cast<int>(cost));
    m_board->setChosen(cost);
}

bool ResultsPage::handleKey(int key) {
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        const std::size_t distance = key == Qt::Key_Right ? 1 : allCosts.size() - 1;
        choose(allCosts.at((static_cast<std::size_t>(m_chosen) + distance) % allCosts.size()));
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        verticalScrollBar()->setValue(verticalScrollBar()->value() +
                                      (key == Qt::Key_Up ? -height() : height()) / 4);
    } else {
        return false;
    }
    return true;
}

void ResultsPage::resizeEvent(QResizeEvent* event) {
    // Against the room in a window of 1280 x 720, in tenths. Text grows more slowly than the room.
    const double room = std::min(width() / 1018.0, height() / 656.0);
    setScale(std::floor(10 * std::clamp(1 + 0.7 * (room - 1), 1.0, 2.0)) / 10);
    QScrollArea::resizeEvent(event);
}

void ResultsPage::setScale(double scale) {
    if (std::exchange(m_scale, scale) == scale) {
        return;
    }
    const auto size = [scale](int pixels) {
        return QString("font-size: %1px;").arg(static_cast<int>(pixels * scale));
    };
    m_headline->setStyleSheet(size(15) + "font-weight: bold;");
    for (int index = 0; index < m_details->count(); ++index) {
        m_details->widget(index)->setStyleSheet(size(13));
    }
    m_notes->setStyleSheet(size(12));
    m_key->setScale(scale);
    m_board->setScale(scale);
}

} // namespace strideview
