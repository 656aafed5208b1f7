#include "tests/app/inside/launch_driver.h"
#include "tests/support/command_run.h"
#include "tests/support/suites.h"

#include <QSpinBox>
#include <QXmlStreamReader>

namespace strideview::test {
namespace {

constexpr auto manyKinds = R"(struct Point { float x, y; int tag; };
__global__ void touch(int** rows, char* pitched, size_t pitch, Point* points, uchar3* image) {
    rows[threadIdx.x][1] = 10 + threadIdx.x;
    ((float*)(pitched + threadIdx.x * pitch))[2] = 0.0f / threadIdx.x;
    points[threadIdx.x].y = 7;
    for (int y = 0; y < 20; y++)
        for (int x = 0; x < 24; x++) if (threadIdx.x == 0) image[y * 24 + x] = make_uchar3(x, y, 200);
}
int main() {
    int *table[3], **rows;
    for (int r = 0; r < 3; r++) cudaMalloc(&table[r], 4 * sizeof(int));
    cudaMalloc(&rows, sizeof table);
    cudaMemcpy(rows, table, sizeof table, cudaMemcpyHostToDevice);
    float* pitched; size_t pitch; Point* points; uchar3* image;
    cudaMallocPitch(&pitched, &pitch, 5 * sizeof(float), 3);
    cudaMalloc(&points, 3 * sizeof(Point));
    cudaMalloc(&image, 20 * 24 * sizeof(uchar3));
    touch<<<1, 3>>>(rows, (char*)pitched, pitch, points, image);
    for (int* row : table) cudaFree(row);
    cudaFree(rows); cudaFree(pitched); cudaFree(points); cudaFree(image);
}
)";

constexpr auto longVector = R"(__global__ void number(int* v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && i != 400000) v[i] = i;
}
int main() {
    int* v;
    cudaMalloc(&v, 500000 * sizeof(int));
    number<<<3907, 128>>>(v, 500000);
    cudaFree(v);
}
)";

} // namespace

class WholeArraysTest : public QObject {
    Q_OBJECT

private slots:
    void init() { removeDrafts(); }

    void aLaunchShowsItsArraysAndWhatItLeftUnread() {
        LaunchDriver driver;
        driver.runSource(oneTileShort);
        QVERIFY(driver.arrays().isVisible());
        QCOMPARE(driver.titles(), QStringList({"6 blocks", "dA : float[8][10]",
                                               "dB : float[10][12]", "dC : float[8][12]"}));
        QVERIFY(driver.page().caption.contains(
            "matmul reads 64 of the 80 cells of dA: never columns 8 and 9."));
        QVERIFY(driver.sample("dA[3][8]").untouched && !driver.sample("dA[3][7]").untouched);
        QCOMPARE(legendOf(driver.page()), QStringList{"no thread touched it"});
        for (const QSize size : {QSize(1280, 720), QSize(1024, 768)}) {
            driver.window().resize(size);
            QTRY_COMPARE(driver.window().size(), size);
            QVERIFY(std::ranges::all_of(driver.page().panes, &Pane::numberSize));
        }

        driver.press(Qt::Key_K);
        QCOMPARE(driver.sample("dC[5][9]").value, 5.0); // block (2, 1)
        driver.press(Qt::Key_K);
        QCOMPARE(driver.sample("dC[5][9]").value, 5.0); // thread (1, 1)
        driver.press(Qt::Key_K);
        QCOMPARE(driver.sample("dA[0][0]").value, 3.0); // a read by each block of the grid's row
        driver.press(Qt::Key_H);
        QVERIFY(driver.titles().contains("A : float[8][10]"));

        driver.press(Qt::Key_A);
        QVERIFY(!driver.arrays().isVisible());
        driver.click("wholeArrays");
        QVERIFY(driver.arrays().isVisible());
        driver.press(Qt::Key_Right);
        QVERIFY(!driver.arrays().isVisible());
    }

    void jaggedPitchedStructAndImageArraysAreWhole() {
        LaunchDriver driver;
        driver.runSource(manyKinds);
        QVERIFY(driver.titles().contains("rows : int[3][4]"));
        QCOMPARE(driver.sample("rows[2][1]").value, 12.0);
        QCOMPARE(driver.sample("rows[2][0]").state, CellState::NeverWritten);
        QCOMPARE(driver.pane("pitched").sheet.width(), 5U);
        QCOMPARE(driver.sample("pitched[0][2]").state, CellState::NotFinite);
        QCOMPARE(driver.sample("points[1].y").value, 7.0);
        QCOMPARE(driver.pane("points").fieldNames, QStringList({"x", "y", "tag"}));
        QCOMPARE(driver.pane("image").shading.kind, Shading::Kind::Pixels);
        QVERIFY(
            (driver.sample("image[3][9]").pixel == std::array<std::uint8_t, 4>{9, 3, 200, 255}));
    }

    void aLongVectorWrapsAndTurnsIntoNumbers() {
        LaunchDriver driver;
        driver.runSource(longVector);
        const Pane whole = driver.pane("v");
        QVERIFY(whole.sheet.wraps() && whole.numberSize() == 0 && !whole.overview->exact());
        QVERIFY(whole.overview->at(whole.sheet.pointOf(400'000).value()).untouched);
        driver.goTo("v[499999]");
        QVERIFY(driver.pane("v").numberSize() > 0);
        QCOMPARE(driver.sample("v[499999]").value, 499'999.0);
        QCOMPARE(driver.arrays().canvas().readOutText(),
                 "v[499999] = 499999  ·  written once by thread 31 of block 3906");
        driver.press(Qt::Key_F);
        QCOMPARE(driver.pane("v").numberSize(), 0);

        driver.goTo("v[500000]");
        QCOMPARE(driver.text("replayNotice"), "There is no such cell: v is v[500000].");
        driver.press(Qt::Key_Escape);
        driver.goTo("block 3906");
        QCOMPARE(driver.arrays().state().block, 3906U);
        QVERIFY(driver.arrays().state().inside);
    }

    void unrolledJaggedRowsAreScatteredAndASlabsAreNot() {
        const Scratch scratch;
        scratch.write("m.csv", "1,2,3\n4,5,6\n7,8,9\n");
        const auto widthOfLine = [&](const QString& layout) {
            CommandRun(scratch,
                       "run m.csv --kernel copy --device simulated --trace m.svt --layout " +
                           layout)
                .finish();
            LaunchDriver driver;
            driver.open(scratch.path("m.svt"));
            driver.press(Qt::Key_A);
            driver.press(Qt::Key_U);
            return driver.page().panes.back().sheet.width();
        };
        QCOMPARE(widthOfLine("jagged-slab"), 9U);
        QVERIFY(widthOfLine("jagged") > 100);
    }

    void aFileIsComparedWithinATolerance() {
        LaunchDriver driver;
        driver.runSource(oneTileShort);
        std::string values;
        for (int cell = 0; cell < 80; ++cell) {
            values += std::to_string(cell % 7) +
                      (cell == 13   ? ".5"
                       : cell == 71 ? ".01"
                                    : "") +
                      (cell % 10 == 9 ? "\n" : ",");
        }
        const QString path = driver.scratch.write("a.csv", values).c_str();
        driver.arrays().compareWithFile(path);
        driver.settle();
        QCOMPARE(driver.text("replayNotice"),
                 "a.csv has 80 cells and dC has 96, so they cannot be compared.");

        driver.goTo("dA");
        driver.arrays().compareWithFile(path);
        driver.settle();
        QCOMPARE(driver.text("compareSummary"), "2 of 80 cells of dA differ from a.csv");
        QVERIFY(driver.arrays().state().selection == driver.cell("dA[1][3]"));
        driver.press(Qt::Key_N);
        QVERIFY(driver.arrays().state().selection == driver.cell("dA[7][1]"));
        QVERIFY(driver.arrays().canvas().readOutText().contains("a.csv has 1.01"));
        driver.type("tolerance", "0.02");
        QCOMPARE(driver.text("compareSummary"), "1 of 80 cells of dA differs from a.csv");
        QVERIFY(driver.sample("dA[1][3]").wrong && !driver.sample("dA[7][1]").wrong);
    }

    void viewAsAndAComparisonHoldForTheNextRun() {
        LaunchDriver driver;
        driver.runSource(oneTileShort);
        driver.press(Qt::Key_C);
        driver.goTo("dB");
        driver.press(Qt::Key_V);
        driver.find<QSpinBox>("viewAsColumns")->setValue(20);
        QTest::mouseClick(driver.find("viewAsApply"), Qt::LeftButton);
        driver.settle();
        driver.window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&driver.window()));
        driver.editor().setPlainText(QString(oneTileShort).replace("k < 10", "k < 8"));
        driver.run();
        driver.press(Qt::Key_H);
        QVERIFY(driver.titles().contains("dB : float[6][20]"));
        QVERIFY(driver.titles().contains("B : float[6][20]"));
        QCOMPARE(driver.text("compareSummary"), "All 96 cells of dC match ref");
    }

    void thePageIsExported() {
        LaunchDriver driver;
        driver.runSource(oneTileShort);
        driver.clickCell("dC[3][5]");
        const auto exported = [&](const char* name) {
            driver.window().saver().exportPicture(driver.scratch.path(name).c_str());
            driver.settle();
            return QString::fromStdString(contentsOf(driver.scratch.path(name)));
        };
        for (const QString& text : {exported("a.svg"), exported("a.html")}) {
            QVERIFY(text.contains("Why is dC[3][5]") && text.contains("As : float[4][4]") &&
                    text.contains("row 3"));
        }
        QVERIFY(exported("a.pdf").startsWith("%PDF"));

        driver.runSource(longVector);
        driver.window().saver().saveTraceAs(driver.scratch.path("v.svt").c_str());
        driver.settle();
        QCOMPARE(CommandRun(driver.scratch, "export v.svt --arrays --output v.svg").finish().status,
                 0);
        const QString picture = contentsOf(driver.scratch.path("v.svg")).c_str();
        QVERIFY(picture.contains("<image") && picture.contains("499,999 of the 500,000 cells"));
        QXmlStreamReader reader(picture);
        while (!reader.atEnd()) {
            reader.readNext();
        }
        QVERIFY(!reader.hasError());
    }
};

const bool wholeArraysSuite = registerSuite<WholeArraysTest>("WholeArraysTest");

} // namespace strideview::test

#include "whole_arrays_test.moc"
