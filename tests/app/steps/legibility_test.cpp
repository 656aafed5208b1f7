#include "app/steps/caption_card.h"
#include "app/steps/launch/launch_wording.h"
#include "app/steps/playhead.h"
#include "app/steps/scene/cell_painter.h"
#include "app/steps/scene/fitting.h"
#include "app/steps/scene/fold.h"
#include "app/steps/scene/legend_marks.h"
#include "app/steps/scene/wording.h"
#include "tests/app/steps/program_trace.h"
#include "tests/support/scenes.h"
#include "tests/support/suites.h"

#include <QLabel>
#include <QPainter>
#include <QTest>

namespace strideview::test {
namespace {

BlockId addZeroMatrix(ProgramTrace& program, const std::string& name, std::size_t rows,
                      std::size_t columns, Allocation where = onDevice) {
    const BlockId id =
        program.block(name, ProgramTrace::floatType, Shape::matrix(rows, columns), where);
    program.fill(id, std::vector<float>(rows * columns));
    return id;
}

/// At step 1, thread 0 loads the five cells of a stencil in a 100 x 100 matrix and 12 cells down
/// one of its columns, and stores to a cell far from those.
std::shared_ptr<const Plan> stencilPlan() {
    ProgramTrace program;
    const BlockId matrix = addZeroMatrix(program, "a", 100, 100);
    program.end();
    Launch launch{{1, 1, 1}, {32, 1, 1}, 18, 32, 64};
    std::vector<std::int64_t> cells{4050, 4149, 4150, 4151, 4250};
    for (std::int64_t row = 60; row < 72; ++row) {
        cells.push_back(row * 100 + 20);
    }
    for (const std::int64_t cell : cells) {
        launch.accesses.push_back({0, AccessKind::Load, matrix, cell * 4, 4});
    }
    launch.accesses.push_back({0, AccessKind::Store, matrix, std::int64_t{9080} * 4, 4});
    program.step().launch = launch;
    program.end(CallKind::Launch, "stencil<<<1, 32>>>");
    return program.plan();
}

std::shared_ptr<const Plan> planOfVectors(int count) {
    ProgramTrace program;
    for (int index = 0; index < count; ++index) {
        const std::string name{static_cast<char>('a' + index % 26),
                               static_cast<char>('a' + index / 26)};
        program.floats(name, 3, 1, index % 2 == 0 ? onDevice : Allocation());
    }
    return program.plan();
}

} // namespace

class LegibilityTest : public QObject {
    Q_OBJECT

private slots:
    void aMatrixOfSixteenBySixteenIsNeverFolded() {
        const auto folds = [](std::size_t rows, std::size_t columns) {
            ProgramTrace program;
            addZeroMatrix(program, "a", rows, columns);
            const auto plan = program.plan();
            return cellTexts(sceneAt(*plan, {}, {5, 5}), &SceneCell::isFold).size() +
                   firstFlaw(*plan).size();
        };
        QCOMPARE(folds(16, 16), 0);
        QCOMPARE(folds(1, 16), 0);
        QCOMPARE(folds(16, 1), 0);
        QVERIFY(folds(17, 16) > 0 && folds(16, 17) > 0);
    }

    void foldsKeepTheirSizeWhateverIsWanted() {
        for (std::size_t count = 20; count < 40; ++count) {
            for (std::size_t stride = 1; stride < 6; ++stride) {
                const std::vector<std::size_t> wanted{2, 2 + stride, 2 + 2 * stride, count - 3};
                for (std::size_t budget = smallestFoldBudget; budget < 16; ++budget) {
                    const std::vector<FoldEntry> entries = fold(count, budget, wanted[1], wanted);
                    QCOMPARE(entries.size(), budget);
                    QCOMPARE(entries.back().first + entries.back().count, count);
                    const auto shown = std::ranges::count_if(wanted, [&](std::size_t item) {
                        return std::ranges::count(entries, FoldEntry{item}) == 1;
                    });
                    QVERIFY(shown >= (budget >= budgetToShow(wanted) ? 4 : 2));
                }
            }
        }
    }

    void noFoldHidesACellOfTheFollowedThread() {
        const auto plan = stencilPlan();
        const FrameState state{.position = {1}, .thread = 0};
        const Detail detail{.opened = budgetsForThread(*plan, plan->trace().step(1), state)};
        const Scene scene = sceneAt(*plan, state, detail);
        const auto marked = [&](bool folded) {
            return std::ranges::count_if(scene.cells, [folded](const SceneCell& cell) {
                return cell.access != CellAccess::None && cell.isFold() == folded;
            });
        };
        QCOMPARE(marked(false), 18);
        QCOMPARE(marked(true), 0);
        QCOMPARE(flawIn(scene, Geometry(*plan, detail).size()), "");
    }

    void theLegendHasWhatIsInThePictureAndNoMore() {
        using enum LegendMark;
        const auto plan = stencilPlan();
        QVERIFY(legendMarksIn(sceneAt(*plan, {{1}})) == LegendMarks({Value}));
        QVERIFY(legendMarksIn(sceneAt(*plan, {.position = {1}, .thread = 0})) ==
                LegendMarks({Value, Load, Store}));
        QVERIFY(!legendMarksOf(plan.get()).contains(Pointer));
    }

    void anAccessIsMarkedInAnotherHueThanTheValues() {
        for (const Theme* theme : {&Theme::light(), &Theme::dark()}) {
            QImage image(60, 40, QImage::Format_RGB32);
            QPainter painter(&image);
            const SceneCell cell{.rect = {10, 10, 42, 23}, .tone = 1, .access = CellAccess::Load};
            paintCell(painter, cell, *theme);
            paintCellHighlights(painter, cell, *theme);
            painter.end();
            QVERIFY(image.pixelColor(30, 11).hue() - image.pixelColor(30, 20).hue() > 40);
        }
    }

    void fitFillsTheWidthWithLegibleType() {
        const QSizeF room(770, 380);
        for (const int count : {8, 12, 200}) {
            const auto plan = planOfVectors(count);
            const auto [geometry, zoom] = overviewOf(*plan, room, {});
            QVERIFY(geometry.pages() > 1 && zoom >= 0.9 * leastLegibleZoom);
            QVERIFY(geometry.size().width() * zoom > 0.8 * room.width());
            QVERIFY(geometry.size().width() * zoom < room.width() + 1);
            QCOMPARE(geometry.size().height() * zoom < room.height() + 1, count < 200);
            const Scene scene =
                buildScene(*plan, geometry, plan->trace().step(0), {}, {{}, geometry.size()});
            QCOMPARE(cellsLooking(scene, CellLook::Value).size(), 3 * count);
            QCOMPARE(flawIn(scene, geometry.size()), "");
        }
    }

    void addressesAreMarkedAsHexAndDiffer() {
        ProgramTrace program;
        const BlockId first = program.block("a", ProgramTrace::floatType,
                                            Shape::vector((std::size_t{1} << 18) - 64), onDevice);
        const BlockId second = program.block("b", ProgramTrace::floatType,
                                             Shape::vector(std::size_t{1} << 24), onDevice);
        QCOMPARE(program.address(second) - program.address(first), Address{1} << 20);
        const auto plan = program.plan();
        QCOMPARE(plan->shortAddress(program.address(first)), "0x…100000");
        QCOMPARE(plan->shortAddress(program.address(second)), "0x…200000");
        QCOMPARE(arithmeticOf(*plan, *plan->figureOf(second), {0, 10}).numbers,
                 "0x…200000 + 10·4 = 0x…200028");
        QCOMPARE(arithmeticOf(*plan, *plan->figureOf(second), {0, std::size_t{1} << 22}).numbers,
                 "0x…0200000 + 4194304·4 = 0x…1200000");
    }

    void aLaunchWithNoRecordedThreadSaysSo() {
        const auto plan = stencilPlan();
        Step step = plan->trace().step(1);
        Launch& launch = step.launch.emplace(Launch{{1, 1, 1}, {32, 1, 1}, 18});
        QCOMPARE(coverageText(plan->trace(), step), "18 accesses checked. None was recorded.");
        launch.accesses.emplace_back();
        QVERIFY(
            coverageText(plan->trace(), step).endsWith("Only those in findings were recorded."));
    }

    void aCaptionIsNeverClipped() {
        ProgramTrace program;
        for (const int words : {4, 16, 40}) {
            program.step().note = QString("considerable ").repeated(words).toStdString();
            program.end();
        }
        Playhead playhead;
        CaptionCard card(playhead);
        playhead.setPlan(program.plan());
        card.show();
        const auto* caption = card.findChild<QLabel*>("caption");
        for (const int width : {580, 1000, 1600}) {
            for (std::size_t step = 0; step < 3; ++step) {
                card.resize(width, card.height());
                playhead.seek({step});
                QVERIFY(caption->text().contains("considerable"));
                QVERIFY(caption->heightForWidth(caption->width()) <= caption->height());
                QVERIFY(card.rect().contains(caption->geometry()));
            }
        }
    }
};

const bool legibilitySuite = registerSuite<LegibilityTest>("LegibilityTest");

} // namespace strideview::test

#include "legibility_test.moc"
