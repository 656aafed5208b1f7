#include "app/kernel/race_view.h"

#include "app/charts/bar_chart.h"
#include "app/look/widgets.h"
#include "core/base/text.h"

#include <QBoxLayout>
#include <QKeyEvent>

namespace strideview {
namespace {

QLabel* makeRaceText(const char* name, const char* role) {
    QLabel* label = makeLabel({}, role);
    label->setObjectName(name);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

QString amountOf(const Racer& racer) {
    if (racer.time) {
        return qtText(threeDigits(racer.time->median)) + " ms";
    }
    return qtText(grouped(racer.sectors)) +
           (racer.conflictPasses > 0
                ? ", and " + qtText(counted(racer.conflictPasses, "bank conflict"))
                : "");
}

BarPlot plotOf(const Race& race) {
    BarPlot plot{.kinds = {{race.simulated ? "sectors" : "time"}},
                 .limit = race.ceiling.cost(),
                 .limitText = "a copy: " + amountOf(race.ceiling)};
    for (const Racer& racer : race.racers) {
        if (racer.rank == 0) {
            continue;
        }
        Bar bar{{racer.cost()},
                amountOf(racer),
                plainToolTip(qtText(racer.name + racer.geometry + ", " +
                                    std::string(nameOf(racer.layout))))};
        if (racer.time) {
            bar.whisker = {racer.time->lowerQuartile, racer.time->upperQuartile};
        }
        bar.winner = racer.rank == 1;
        bar.badge = bar.winner
                        ? "best"
                        : qtText(threeDigits(racer.cost() / race.racers.front().cost())) + "×";
        plot.rows.push_back({qtText(racer.name), {bar}});
    }
    return plot;
}

} // namespace

RaceView::RaceView(QWidget* parent)
    : View(parent),
      m_headline(makeRaceText("raceHeadline", "")),
      m_details(makeRaceText("raceDetails", "")),
      m_notes(makeRaceText("raceNotes", "quiet")),
      m_measure(
          makeButton("Measure", "race", "Run all kernels of the file, and rank them (Space)")),
      m_card(new QFrame) {
    setAccessibleName("Comparison of your kernels");
    m_headline->setStyleSheet("font-size: 15px; font-weight: bold;");
    m_measure->setProperty("role", "primary");
    m_card->setProperty("role", "card");
    (new QVBoxLayout(m_card))->setContentsMargins(4, 4, 4, 4);
    auto* top = new QHBoxLayout;
    top->addWidget(m_headline, 1);
    top->addWidget(m_measure, 0, Qt::AlignTop);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 12, 14, 8);
    column->setSpacing(8);
    column->addLayout(top);
    column->addWidget(m_details);
    column->addWidget(m_card, 100);
    column->addWidget(m_notes);
    column->addStretch(1);
    connect(m_measure, &QToolButton::clicked, this, &RaceView::measure);
    connect(&job(), &BackgroundJob::failed, this, [this](const QString& message) {
        showText("Measuring failed", asSentence(message) + ".");
    });
    connect(&job(), &BackgroundJob::cancelled, this,
            [this] { showText("Measuring was stopped", {}); });
}

void RaceView::forget(bool unasked) {
    job().cancel();
    m_unasked = unasked;
    showText(
        "Which of your kernels is faster?",
        "Measure runs every kernel of the file on the matrix, checks that their results agree, and "
        "ranks them against each other and against a plain copy.");
    invalidate();
}

void RaceView::rebuild() {
    if (std::exchange(m_unasked, false)) {
        measure();
    }
}

void RaceView::measure() {
    showText("Measuring…", {});
    job().start(
        "Racing the kernels",
        [request = m_request()](const Progress& progress) {
            return runRace(request.first, request.second, progress);
        },
        [this](Race race) { showRace(std::move(race)); });
}

void RaceView::showText(const QString& headline, const QString& details) {
    m_race.reset();
    m_headline->setText(headline);
    m_details->setText(details);
    m_notes->clear();
    m_card->hide();
    emit statusChanged();
}

void RaceView::showRace(Race race) {
    if (!race.diagnostics.empty()) {
        showText("The kernels do not compile", "Press Run to see where.");
        return;
    }
    const std::vector<std::string> verdicts = verdictsOn(race);
    showText(verdicts.empty() ? "No kernel can take part" : qtText(verdicts.front()),
             verdicts.empty() ? QString() : qtText(verdicts.back() + " " + race.agreement));
    QStringList notes;
    for (const Racer& racer : race.racers) {
        if (racer.rank == 0) {
            notes << qtText(racer.name + " is left out: " + racer.skipped) + ".";
        }
    }
    for (const std::string& note : race.notes) {
        notes << asSentence(qtText(note)) + ".";
    }
    m_notes->setText(notes.join("\n\n"));
    if (!verdicts.empty()) {
        if (m_chart == nullptr) {
            m_chart = new BarChart;
            m_chart->setRoomForLimit(true);
            m_card->layout()->addWidget(m_chart);
        }
        m_chart->setHeading(race.simulated ? "Sectors of global memory" : "Time of one run",
                            "Less is better", {});
        m_chart->setPlot(plotOf(race));
        m_chart->setNameWidth(std::min(m_chart->widthOfNames(), 240));
        m_card->setMaximumHeight(110 + 44 * static_cast<int>(m_chart->plot().rows.size()));
        m_card->show();
    }
    m_race = std::move(race);
    emit statusChanged();
}

QString RaceView::status() const {
    return m_race ? qtText(m_race->simulated ? "Counted on the simulated GPU"
                                             : "Measured on " + m_race->device)
                  : QString();
}

bool RaceView::handleKey(const QKeyEvent& event) {
    if (event.key() == Qt::Key_Space) {
        measure();
    }
    return event.key() == Qt::Key_Space;
}

std::function<QImage()> RaceView::pictureMaker() {
    if (!m_race) {
        return {};
    }
    return [image = grab().toImage()] { return image; };
}

} // namespace strideview
