#include "app/charts/value_charts.h"
#include "app/live/cell_overlay.h"
#include "app/live/colour_bar.h"
#include "app/live/live_view.h"
#include "core/formats/matrix_file.h"
#include "core/formats/npy.h"
#include "core/formats/output_file.h"
#include "core/matrix/sample.h"
#include "tests/support/files.h"
#include "tests/support/matrices.h"
#include "tests/support/suites.h"
#include "tests/support/window_driver.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QFile>
#include <QPainter>
#include <QSlider>
#include <QTest>

namespace strideview::test {
namespace {

/// The window on its Live view, with a folder for files.
class Bench : public WindowDriver {
public:
    using WindowDriver::WindowDriver;

    void show(const std::string& path) {
        open(path);
        click("liveTab");
    }

    std::string file(const std::string& name, const Matrix& matrix) const {
        OutputFile out(QString::fromStdString(scratch.path(name)));
        writeNpy(matrix, out);
        out.commit();
        return scratch.path(name);
    }

    void compareWith(const std::string& path) {
        answering({QString::fromStdString(path)}, [this] { click("compare"); });
        finish(window().live().referenceJob());
    }

    QString save(const char* action, const std::string& name) {
        const QString path = QString::fromStdString(scratch.path(name));
        answering({path}, [&] { window().findChild<QAction*>(action)->trigger(); });
        finish(window().live().savingJob());
        return path;
    }

    QString selection() { return text("liveSelection").replace(QChar::Nbsp, u' '); }

    const LiveFrame& frame(Subject subject = Subject::Result) {
        return window().live().canvas(subject).frame();
    }

    QColor colourOf(int row, int column, Subject subject = Subject::Result) {
        const Viewport& at = frame(subject).viewport;
        const QPointF point((column + 0.1 - at.left) / at.cellsPerPixel,
                            (row + 0.1 - at.top) / at.rowsPerPixel());
        return window().live().canvas(subject).grab().toImage().pixelColor(point.toPoint());
    }

    Scratch scratch;

private:
    void finish(const BackgroundJob& job) {
        QVERIFY(QTest::qWaitFor([&] { return !job.running(); }, 120'000));
        settle();
    }
};

} // namespace

class InspectorTest : public QObject {
    Q_OBJECT

private slots:
    void oneNanInAHugeMatrixIsSeenAndFound() {
        Bench ui;
        ui.click("liveTab");
        ui.choose("liveKernel", "copy");
        auto matrix = std::make_shared<Matrix>(Shape::matrix(8194, 8194), ElementType::Float32);
        matrix->elements<float>()[std::size_t{5000} * 8194 + 77] = NAN;
        ui.window().live().setSource({"huge", matrix});
        ui.settle();
        ui.press(Qt::Key_Minus, {}, 6); // as far out as it goes
        const QImage screen = ui.window().live().canvas().grab().toImage();
        const std::span pixels(reinterpret_cast<const QRgb*>(screen.constBits()),
                               static_cast<std::size_t>(screen.width() * screen.height()));
        QCOMPARE(std::ranges::count(pixels, toQColor(nanColour).rgb()), 1);
        ui.press(Qt::Key_X);
        QCOMPARE(ui.selection(), "[5000][77]   input nan");
        QCOMPARE(ui.colourOf(5000, 77), toQColor(nanColour));
    }

    void aFileShowsItsOwnValuesUntilTheKernelRuns() {
        Bench ui;
        Matrix matrix(Shape::matrix(3, 3), ElementType::Int64);
        matrix.elements<std::int64_t>()[4] = 9'007'199'254'740'993;
        ui.show(ui.file("wide.npy", matrix));
        ui.press(Qt::Key_G);
        ui.typeText("[1][1]\n");
        ui.press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), "9007199254740993");
        ui.press(Qt::Key_Right, {}, 2);
        QVERIFY(ui.selection().startsWith("[1][1]   input 9007199254740993   result 3"));
        QVERIFY(ui.text("bannerText").contains("loses digits"));
        ui.press(Qt::Key_Left, Qt::ShiftModifier);
        QCOMPARE(ui.selection(), "[1][0]   input 0   result 0   difference 0");
        ui.type("goTo", "3, 0");
        QCOMPARE(ui.text("liveComplaint"), "There is no cell 3, 0: the last is [2][2].");
        ui.type("goTo", "1.5 -2");
        QVERIFY(ui.text("liveComplaint").contains("is not a cell"));
    }

    void picturesZoomAndPanAsOneEvenIfShapesDiffer() {
        Bench ui;
        ui.click("liveTab");
        ui.press(Qt::Key_Right, {}, 3);
        ui.click("showAll");
        ui.type("goTo", "60 70");
        for (const Subject subject : {Subject::Input, Subject::Difference}) {
            QCOMPARE(ui.frame(subject).viewport.cellsPerPixel, ui.frame().viewport.cellsPerPixel);
            QCOMPARE(ui.frame(subject).viewport.top, ui.frame().viewport.top);
            QVERIFY(std::abs(ui.frame(subject).viewport.left - ui.frame().viewport.left) < 0.02);
        }
        const auto valueIn = [&live = ui.window().live()](Subject subject) {
            return live.canvas(subject).frame().numbers->at(1, 1).shade();
        };
        QCOMPARE(valueIn(Subject::Difference), valueIn(Subject::Result) - valueIn(Subject::Input));
        ui.choose("liveKernel", "row-bounds");
        ui.press(Qt::Key_Space);
        QCOMPARE(ui.frame().viewport.top, ui.frame(Subject::Input).viewport.top);
        QCOMPARE(ui.frame().columns.end - ui.frame().columns.begin, 2U);
        QCOMPARE(ui.text("mismatches"),
                 "The shapes differ: the result is 120 × 2, and the input is 120 × 128.");
        QCOMPARE(ui.window().size(), QSize(1280, 720));
    }

    void mismatchesWithASecondFileAreCountedAndVisited() {
        Bench ui;
        const Shape shape = Shape::stack(3000, 4, 5);
        Matrix expected = makeSample(Pattern::Counting, shape, ElementType::Float64);
        expected.elements<double>()[shape.elementAt({7, 1, 2})] += 0.25;
        expected.elements<double>()[shape.elementAt({2050, 3, 4})] -= 9;
        expected.elements<double>()[shape.elementAt({2999, 0, 0})] += 2;
        ui.show(ui.file("actual.npy", makeSample(Pattern::Counting, shape, ElementType::Int32)));
        ui.choose("liveKernel", "copy");
        ui.compareWith(ui.file("expected.npy", expected));
        for (const char* layout : {"stacked", "stacked-texture"}) {
            ui.choose("liveLayout", layout);
            QCOMPARE(ui.text("mismatches"), "3 mismatches in 60,000 cells");
            ui.click("worstMismatch");
            QCOMPARE(ui.selection(), "[2050][3][4]   input 41020   reference 41011   difference 9");
            QCOMPARE(ui.frame().viewport.slice, 2050U);
            QCOMPARE(ui.colourOf(3, 4, Subject::Difference),
                     toQColor(scaleColour(1, ColourMap::Diverging)));
            ui.press(Qt::Key_N);
            QVERIFY(ui.selection().startsWith("[2999][0][0]"));
            ui.press(Qt::Key_N);
            QVERIFY(ui.selection().startsWith("[7][1][2]"));
        }
        ui.type("absoluteTolerance", "0.25");
        ui.click("firstMismatch");
        QVERIFY(ui.selection().startsWith("[2050]"));
        ui.type("relativeTolerance", "1e-4");
        QCOMPARE(ui.text("mismatches"), "1 mismatch in 60,000 cells");
        ui.type("relativeTolerance", "0,5");
        QVERIFY(ui.text("liveComplaint").contains("is not a number"));

        ui.click("closeReference");
        ui.compareWith(ui.scratch.write("bad.npy", "\x93NUMPY"));
        QVERIFY(ui.text("liveComplaint").contains("bad.npy"));
        ui.compareWith(ui.scratch.write("small.csv", "1,2\n3,4\n"));
        QCOMPARE(ui.text("mismatches"),
                 "The shapes differ: the input is 3000 × 4 × 5, and the reference is 2 × 2.");
    }

    void mapsScalesAndRangesColourTheCellsAndTheCharts() {
        Bench ui;
        ui.show(ui.scratch.write("decades.csv", "1,10,100\n1000,10000,1\n"));
        ui.choose("colourMap", "grey");
        ui.click("logScale");
        QCOMPARE(ui.colourOf(0, 1), QColor(64, 64, 64));
        QCOMPARE(tickLabels(ui.frame().viewport.scale(), 5),
                 QStringList({"1", "10", "100", "1000", "10000"}));
        ui.click("logScale");
        ui.type("rangeHigh", "500");
        ui.type("rangeLow", "0");
        QCOMPARE(ui.colourOf(0, 2), QColor(51, 51, 51));
        QCOMPARE(ui.colourOf(1, 0), QColor(Qt::white));
        const auto* histogram = ui.window().findChild<HistogramChart*>();
        QTRY_COMPARE(histogram->counts().mid(0, 2), QList<std::size_t>({2, 1}));
        ui.type("rangeLow", "600");
        QVERIFY(ui.text("liveComplaint").contains("must be under the high end"));
        ui.click("autoRange");
        QCOMPARE(ui.frame().viewport.high, 10000);
        ui.type("goTo", "0,0");
        const auto* profile = ui.window().findChild<ProfileChart*>();
        QTRY_COMPARE(profile->heading(), "Row 0 of the input");
        QCOMPARE(profile->points(), QList<QPointF>({{0, 0}, {0.5, 9.0 / 99}, {1, 1}}));
        ui.click("livePadding");
        QCOMPARE(ui.frame().paddingBytes, 512U - 3 * 8);
        QVERIFY(ui.frame().viewport.left +
                    ui.frame().viewport.width * ui.frame().viewport.cellsPerPixel >=
                64);
    }

    void theSliderTurnsAndASpectrumHasParts() {
        Bench ui;
        ui.show(ui.scratch.write("square.csv", "1,2,3\n4,5,6\n7,8,9\n"));
        ui.choose("liveKernel", "rotate");
        ui.find<QSlider>("angleSlider")->setValue(90);
        ui.settle();
        QCOMPARE(realsOf(ui.frame().numbers->values),
                 std::vector<double>({3, 6, 9, 2, 5, 8, 1, 4, 7}));
        ui.choose("liveKernel", "fft");
        ui.press(Qt::Key_Space);
        QCOMPARE(ui.frame().viewport.high, 45);
        QVERIFY(ui.frame().viewport.knee > 0);
        ui.choose("part", "real part");
        QCOMPARE(ui.frame().viewport.low, -13.5);
        ui.choose("part", "phase");
        QCOMPARE(ui.colourOf(0, 1), toQColor(scaleColour(11.0 / 12)));
    }

    void raggedRowsKeepTheirLengthsAndImpossiblePairsSayWhy() {
        Bench ui;
        ui.click("liveTab");
        auto rows = std::make_shared<Matrix>(Matrix::ragged({3, 1, 2}, ElementType::Float64));
        std::ranges::copy(std::array{1, 2, 3, 4, 5, 6}, rows->elements<double>().begin());
        ui.window().live().setSource({"rows", rows});
        ui.settle();
        QCOMPARE(ui.frame().numbers->rowLengths, std::vector<std::size_t>({3, 1, 2}));
        QVERIFY(!QFile::exists(ui.save("saveNpy", "r.npy")));
        QVERIFY(ui.text("liveComplaint").contains("CSV can hold"));
        ui.press(Qt::Key_Space);
        QCOMPARE(realsOf(ui.frame().numbers->values), std::vector<double>({1, 3, 4, 4, 5, 6}));
        ui.choose("liveLayout", "pitched");
        QVERIFY(ui.find("liveObstacle")->isVisible() && ui.text("liveObstacle").contains("jagged"));
        ui.press(Qt::Key_Space);
        QCOMPARE(ui.live().run().launches(), 0U);
        QCOMPARE(ui.colourOf(2, 1), toQColor(scaleColour(1)));
        QCOMPARE(ui.colourOf(1, 1), toQColor(ui.frame().viewport.background));
    }

    void theResultIsSavedInEachFormat() {
        Bench ui;
        ui.show(sampleFile("c_order_f4.npy"));
        ui.choose("liveKernel", "transpose");
        ui.press(Qt::Key_Space);
        ui.press(Qt::Key_Up);
        const std::vector<double> slice{12, 16, 20, 13, 17, 21, 14, 18, 22, 15, 19, 23};
        const Matrix whole = readMatrixFile(ui.save("saveNpy", "out.npy")).matrix;
        QCOMPARE(whole.shape(), Shape::stack(2, 4, 3));
        const std::vector<double> all = realsOf(whole);
        QCOMPARE(std::vector(all.begin() + 12, all.end()), slice);
        QCOMPARE(realsOf(readMatrixFile(ui.save("saveCsv", "out.csv")).matrix), slice);
        const QImage image(ui.save("savePng", "out.png"));
        QCOMPARE(image.size(), QSize(3, 4));
        QCOMPARE(image.pixelColor(1, 0), toQColor(scaleColour(4.0 / 11)));
        QVERIFY(ui.text("status").startsWith("Saved"));

        ui.window().activateWindow();
        ui.press(Qt::Key_S, Qt::ControlModifier);
        QWidget* menu = QApplication::activePopupWidget();
        QVERIFY(menu != nullptr && menu->actions().front()->objectName() == "saveNpy");
        menu->close();
    }

    void aNumberThatTheEdgeWouldCutIsLeftOut() {
        Bench ui;
        Matrix matrix(Shape::matrix(1, 2), ElementType::UInt8);
        std::ranges::fill(matrix.bytes(), std::byte{123});
        ui.show(ui.file("two.npy", matrix));
        LiveFrame frame;
        frame.viewport = ui.frame().viewport;
        frame.shape = matrix.shape();
        frame.numbers = CellWindow{{}, std::move(matrix), {2}};
        const auto inked = [&frame](double left) {
            frame.viewport.left = left;
            frame.viewport.top = 0;
            const int side = qRound(1 / frame.viewport.cellsPerPixel);
            QImage image(side / 4, side / 2, QImage::Format_ARGB32);
            image.fill(Qt::transparent);
            QPainter painter(&image);
            // The middle of the first cell, clear of its borders.
            painter.translate(-std::max(side * (0.5 - left) - side / 8.0, 0.0), -side / 4.0);
            paintCellOverlay(painter, frame, {}, 1);
            painter.end();
            return std::any_of(image.constBits(), image.constBits() + image.sizeInBytes(),
                               [](uchar byte) { return byte != 0; });
        };
        QVERIFY(inked(0));
        QVERIFY(!inked(0.5));
    }
};

const bool inspectorSuite = registerSuite<InspectorTest>("InspectorTest");

} // namespace strideview::test

#include "inspector_test.moc"
