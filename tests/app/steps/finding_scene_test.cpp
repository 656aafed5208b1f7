#include "app/steps/scene/close_up.h"
#include "app/steps/scene/overruns.h"
#include "app/steps/scene/picture.h"
#include "core/trace/narration.h"
#include "tests/app/steps/program_trace.h"
#include "tests/support/scenes.h"
#include "tests/support/suites.h"

#include <QTest>

namespace strideview::test {

/// How findings and failed calls are drawn and told.
class FindingSceneTest : public QObject {
    Q_OBJECT

private slots:
    void aTableCopiedAsDataShowsItsAddressesAndItsOverrun() {
        ProgramTrace program;
        const std::vector rows{program.floats("h[0]", 4), program.floats("h[1]", 4)};
        const BlockId table = program.table("h", rows);
        const BlockId device = program.block("d", ProgramTrace::floatType, Shape::matrix(2, 4),
                                             {.side = Side::Device, .pitchBytes = 512});
        program.end();
        program.finding("Row pointers copied").strays = {{table, 16, 16}};
        const std::array<Address, 4> arrived{program.address(rows[0]), program.address(rows[1])};
        program.copy({device, 0, 16, 2, 1, 512}, {table, 0, 16, 2, 1, 16},
                     std::as_bytes(std::span(arrived)));
        const auto plan = program.plan();
        const Scene scene = sceneAt(*plan, {{1}});
        QCOMPARE(cellsLooking(scene, CellLook::MisplacedAddress),
                 cellsLooking(scene, CellLook::Pointer));
        QCOMPARE(cellsLooking(scene, CellLook::MisplacedAddress).size(), 2);
        QCOMPARE(cellsLooking(scene, CellLook::OutOfBounds).size(), 2);
        QCOMPARE(missingFrom(scene, {"16 B past the end of h",
                                     "Host addresses, where float values belong"}),
                 "");
        QVERIFY(cellsLooking(sceneAt(*plan, {{0}}), CellLook::OutOfBounds).isEmpty());
        QCOMPARE(firstFlaw(*plan), "");
        QVERIFY(drawPicture(*plan, {{1}}, false, Theme::light()).height() >
                drawPicture(*plan, {{0}}, false, Theme::light()).height());
    }

    void foldsOpenOnTheOffendingBytesOfTheChosenFinding() {
        ProgramTrace program;
        const BlockId data = program.floats("data", 1000, 0, onDevice);
        const BlockId pitched =
            program.block("image", ProgramTrace::floatType, Shape::matrix(100, 2),
                          {.side = Side::Device, .pitchBytes = 512});
        program.finding("first").bytes = {{data, 2000, 4}};
        program.finding("second").bytes = {{pitched, 50 * 512 + 8, 4}};
        program.finding("third").strays = {{data, -4, 4}, {data, 4400, 8}};
        const auto plan = program.plan();
        QCOMPARE(cellTexts(sceneAt(*plan, {}), &SceneCell::blamed), QStringList("500"));
        const Scene padding = sceneAt(*plan, {.position = {}, .nthFinding = 1});
        QCOMPARE(cellsLooking(padding, CellLook::Padding).size(), 1);
        QCOMPARE(cellTexts(padding, &SceneCell::blamed).size(), 1);
        QCOMPARE(missingFrom(padding, {"[50] +25600"}), "");
        QCOMPARE(missingFrom(sceneAt(*plan, {.position = {}, .nthFinding = 2}),
                             {"4 B before the start of data", "400 to 408 B past the end of data"}),
                 "");
        QCOMPARE(firstFlaw(*plan), "");
    }

    void aBlocksNoteStaysWithItUntilAnOverrunNeedsTheRoom() {
        ProgramTrace program;
        const BlockId grid =
            program.block("grid", ProgramTrace::floatType, Shape::matrix(2, 4), onDevice);
        program.end();
        program.finding("Too far").strays = {{grid, 32, 48}};
        program.end();
        const auto plan = program.plan();
        for (const std::size_t step : {0, 1}) {
            const Scene scene = sceneAt(*plan, {{step}});
            const auto note = std::ranges::find(
                scene.texts, step == 0 ? TextLook::Note : TextLook::Alarm, &SceneText::look);
            QVERIFY(note != scene.texts.end());
            const double gap = note->rect.top() - scene.cells.back().rect.bottom();
            QVERIFY2(gap >= 0 && gap < metrics::lineHeight, qPrintable(QString::number(gap)));
        }
    }

    void aCloseUpKeepsWholeBlocksAndLeavesOutDistantOnes() {
        Scene scene;
        for (const double left : {0, 40, 300, 340, 380}) {
            scene.cells.push_back({{left, 20, 40, 20}});
        }
        scene.texts.push_back({{300, 0, 500, 17}, "d", TextLook::Title});
        const QRectF part(0, 0, 900, 100);
        QCOMPARE(closeUpOf(scene, part), QRectF(0, 0, 420, 40));
        scene.cells.back().blamed = true;
        QCOMPARE(closeUpOf(scene, part), QRectF(300, 0, 120, 40));
    }

    void aRegionReachesExactlyItsOwnBytes() {
        const Region region{BlockId{}, 3, 2, 3, 2, 5, 19};
        for (std::size_t begin = 0; begin < 45; ++begin) {
            bool reached = false;
            for (std::size_t end = begin; end < 45; ++end) {
                QCOMPARE(reachesInto(region, begin, end), reached);
                reached = reached || region.packedAt(end);
            }
        }
    }

    void aFailedCallIsNeitherDrawnNorToldAsDone() {
        ProgramTrace program;
        const BlockId host = program.floats("h", 2);
        const BlockId device =
            program.block("d", ProgramTrace::floatType, Shape::vector(2), onDevice);
        program.end();
        program.step().status = Status::InvalidValue;
        program.copy({device, 0, 8}, {host, 0, 8});
        const BlockId variable = program.variable("p", host);
        program.step().status = Status::MemoryAllocation;
        program.end(CallKind::Allocate, "cudaMalloc");
        program.step().frees = {variable};
        program.end(CallKind::Free, "cudaFree");
        program.step().frees = {host};
        program.end(CallKind::Free, "delete[]");
        const auto plan = program.plan();
        const auto told = [&](std::size_t step) {
            const Narration narration = narrate(plan->trace(), plan->trace().step(step), {}, step);
            return QString::fromStdString(narration.result + ": " + narration.caption);
        };
        QCOMPARE(told(1),
                 "cudaErrorInvalidValue: The call fails (invalid argument), so nothing is copied.");
        QVERIFY(told(2).endsWith("so nothing is reserved."));
        QCOMPARE(told(3), "cudaSuccess: The call frees nothing.");
        QVERIFY(told(4).startsWith("host call: The host takes back the 8 B of h."));
        const Scene scene = sceneAt(*plan, {{1}, 0.5});
        QVERIFY(!scene.ribbon && scene.flying.empty());
        QCOMPARE(scene.outlines.size(), 2U);
    }
};

const bool findingSceneSuite = registerSuite<FindingSceneTest>("FindingSceneTest");

} // namespace strideview::test

#include "finding_scene_test.moc"
