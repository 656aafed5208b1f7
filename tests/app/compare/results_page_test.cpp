#include "app/charts/bar_chart.h"
#include "app/charts/line_chart.h"
#include "app/compare/chart_board.h"
#include "app/compare/results_page.h"
#include "tests/support/suites.h"

#include <QLabel>
#include <QPaintEngine>
#include <QScrollBar>
#include <QTest>

namespace strideview::test {
namespace {

/// Made-up times in every phase: flat and pitched tie, and the rest are far behind.
SizeResult sizeWithTie(std::size_t side, double flat, std::size_t candidates) {
    SizeResult size{.name = "", .description = "float32", .shape = Shape::matrix(side, side)};
    for (std::size_t index = 0; index < candidates; ++index) {
        const double time = flat * (index == 0   ? 1
                                    : index == 1 ? 1.005
                                                 : 150 * static_cast<double>(index));
        CandidateResult result{allCandidates.at(index)};
        result.times.fill(Timing::of({time * 0.999, time, time * 1.001}));
        result.calls = {2 * side * index + 2, side * index + 1, 1, side * index + 1};
        result.bytes = {side * side * 4, side * 500 * index, 0, side * 8, 0, index > 5};
        size.candidates.push_back(result);
    }
    size.ceilings = {Timing::of({flat / 2}), Timing::of({flat / 2}), Timing::of({flat / 2})};
    return size;
}

BenchReport reportOn(std::vector<SizeResult> sizes) {
    return {{.name = "NVIDIA H100 80GB HBM3", .simulated = false, .computeCapability = "9.0"},
            std::move(sizes)};
}

/// Keeps each text that is painted on it, with the box of its capitals.
class TextRecorder final : public QPaintDevice, private QPaintEngine {
public:
    TextRecorder() : QPaintEngine(AllFeatures) {}

    std::vector<std::pair<QString, QRectF>> texts;

private:
    QPaintEngine* paintEngine() const override { return const_cast<TextRecorder*>(this); }
    int metric(PaintDeviceMetric which) const override {
        return which == PdmDevicePixelRatioScaled ? static_cast<int>(devicePixelRatioFScale())
               : which == PdmDevicePixelRatio     ? 1
                                                  : 96;
    }
    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/,
                    const QRectF& /*from*/) override {}
    void drawPath(const QPainterPath& /*path*/) override {}
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    void drawTextItem(const QPointF& start, const QTextItem& item) override {
        const double height = QFontMetricsF(item.font()).capHeight();
        texts.emplace_back(item.text(),
                           QRectF(start.x(), start.y() - height, item.width(), height));
    }
    [[nodiscard]] Type type() const override { return User; }
};

/// Of the charts on show, the texts that are cut off or that touch another.
QStringList spoiltTextsOf(ResultsPage& page) {
    page.widget()->grab();
    QStringList spoilt;
    for (PanelChart* chart : page.findChildren<PanelChart*>()) {
        if (!chart->isVisible()) {
            continue;
        }
        TextRecorder recorder;
        {
            QPainter painter(&recorder);
            chart->render(&painter, chart->rect(), chart->rect());
        }
        if (recorder.texts.size() < 5) {
            spoilt << chart->title() + " has hardly any text";
        }
        for (const auto& [text, box] : recorder.texts) {
            const auto touches = [place = box](const auto& other) {
                return other.second.intersects(place);
            };
            if (!QRectF(chart->rect()).contains(box) ||
                std::ranges::count_if(recorder.texts, touches) > 1) {
                spoilt << chart->title() + ": " + text;
            }
        }
    }
    return spoilt;
}

} // namespace

class ResultsPageTest : public QObject {
    Q_OBJECT

private slots:
    void tiesAreMarkedAndSaid() {
        ResultsPage page;
        page.resize(1018, 656);
        page.showReport(reportOn({sizeWithTie(9, 0.2, 3)}), 0, {});
        page.show();
        QVERIFY(page.findChild<QLabel*>("headline")->text().contains("flat and pitched tie"));
        BarChart& chart = page.board().bars(Cost::Kernel);
        QCOMPARE(chart.subtitle(), "NVIDIA H100 80GB HBM3");
        QCOMPARE(chart.plot().limitText, "device copy: 0.100 ms");
        QCOMPARE(chart.accessibleDescription(),
                 "flat plain 0.200 ms =1st; flat tuned 0.200 ms =1st; pitched plain 0.201 ms =1st; "
                 "pitched tuned 0.201 ms =1st; jagged plain 60.0 ms; jagged tuned 60.0 ms");
        QVERIFY(chart.plot().rows[0].bars[0]->tip.contains("Ties with pitched."));

        // The long bar is drawn in its own lane, and in no other.
        QCoreApplication::processEvents();
        const QImage picture = chart.grab().toImage();
        const auto colourOf = [&](std::size_t row, std::size_t form) {
            const QRectF lane = chart.laneOf(row, form);
            return picture.pixelColor(
                (QPointF(lane.left() + 2, lane.center().y()) * picture.devicePixelRatio())
                    .toPoint());
        };
        QCOMPARE(colourOf(2, 1), Theme::current().faded(Theme::current().pointer, 0.9));
        QVERIFY(colourOf(2, 0) != colourOf(2, 1) && colourOf(0, 1) != colourOf(2, 1));
    }

    void noTextIsCutOffOrTouchesAnother_data() {
        QTest::addColumn<QSize>("room");
        for (const QSize room : {QSize(560, 380), QSize(940, 600), QSize(975, 656),
                                 QSize(1018, 656), QSize(1658, 1016)}) {
            QTest::addRow("%d", room.width()) << room;
        }
    }

    void noTextIsCutOffOrTouchesAnother() {
        QFETCH(QSize, room);
        std::vector<SizeResult> sizes;
        for (std::size_t side = 2; side <= 16384; side *= 2) {
            sizes.push_back(
                sizeWithTie(side, 1e-3 * static_cast<double>(side), allCandidates.size()));
        }
        ResultsPage page;
        page.resize(room);
        page.show();
        for (const auto shown : std::initializer_list<std::optional<std::size_t>>{0, 13, {}}) {
            page.showReport(reportOn(sizes), shown, {});
            QCoreApplication::processEvents();
            QCOMPARE(spoiltTextsOf(page).join("; "), "");
            QCOMPARE(page.horizontalScrollBar()->maximum(), 0);
        }
    }
};

const bool resultsPageSuite = registerSuite<ResultsPageTest>("ResultsPageTest");

} // namespace strideview::test

#include "results_page_test.moc"
