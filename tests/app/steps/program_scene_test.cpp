#include "app/steps/scene/wording.h"
#include "tests/app/steps/program_trace.h"
#include "tests/support/scenes.h"
#include "tests/support/suites.h"

#include <QTest>

namespace strideview::test {

/// How a program's allocations and pointers are laid out.
class ProgramSceneTest : public QObject {
    Q_OBJECT

private slots:
    void copiesPairTheSidesAndVariablesStandAboveTheirTargets() {
        ProgramTrace program;
        const BlockId a = program.floats("a", 3);
        const BlockId b = program.floats("b", 3, 7, {.side = Side::Pinned});
        const BlockId deviceB = program.floats("d_b", 3, 7, onDevice);
        const BlockId deviceA = program.floats("d_a", 3, 1, onDevice);
        program.variable("a", a);
        program.variable("d_a", deviceA);
        program.copy({deviceA, 0, 12}, {a, 0, 12});
        program.copy({deviceB, 0, 12}, {b, 0, 12});
        const auto plan = program.plan();
        QCOMPARE(plan->bands().size(), 2U);
        QCOMPARE(plan->bandOf(a), plan->bandOf(deviceA));
        QCOMPARE(plan->bandOf(b), plan->bandOf(deviceB));
        const Scene scene = sceneAt(*plan, {});
        QCOMPARE(arrows(scene, ArrowLook::WithinSide), 1);
        QCOMPARE(arrows(scene, ArrowLook::AcrossSides), 1);
        QCOMPARE(missingFrom(scene, {"d_a : float*", "12 B, pinned", "12 B, on the heap"}), "");
        QCOMPARE(scene.cells[0].tone, 0.0);
        QCOMPARE(scene.cells[2].tone, 1.0);
        QCOMPARE(firstFlaw(*plan), "");
    }

    void aVariableThatMovesOnNamesItsTarget() {
        ProgramTrace program;
        const BlockId in = program.floats("in", 4, 1, onDevice);
        const BlockId out = program.floats("out", 4, 1, onDevice);
        const BlockId current = program.variable("current", in);
        program.end();
        program.fill(current, std::vector{program.address(out)});
        program.end();
        program.fill(current, std::vector<Address>{0});
        const auto plan = program.plan();
        QCOMPARE(plan->bandOf(current), plan->bandOf(in));
        QVERIFY(cellsLooking(sceneAt(*plan, {{1}}), CellLook::Pointer).at(0).endsWith(" out"));
        QCOMPARE(sceneAt(*plan, {{0}}).arrows.size(), 1U);
        QCOMPARE(cellsLooking(sceneAt(*plan, {{2}}), CellLook::NullPointer).size(), 1);
    }

    void aVectorOfVectorsIsATableOfRaggedRows() {
        ProgramTrace program;
        const TypeId vector = program.type(
            {TypeKind::Struct, "vector<float>", 24, {}, {}, {{"", 0, ProgramTrace::floatPointer}}});
        const BlockId outer = program.block("v", vector, Shape::vector(3));
        std::size_t slot = 0;
        for (const std::size_t length : {1UL, 40UL, 2UL}) {
            program.fill(outer, std::vector{program.address(program.floats("row", length))},
                         24 * slot++);
        }
        const auto plan = program.plan();
        const Scene scene = sceneAt(*plan, {});
        QCOMPARE(cellsLooking(scene, CellLook::Value),
                 QStringList({"1", "1", "2", "3", "40", "1", "2"}));
        QCOMPARE(arrows(scene, ArrowLook::WithinSide), 3);
        QCOMPARE(missingFrom(scene, {"3 allocations of 4 B to 160 B, on the heap"}), "");
        QCOMPARE(firstFlaw(*plan), "");
    }

    void aRowThatTheTraceMeetsLateStillJoinsItsTable() {
        ProgramTrace program;
        const BlockId first = program.floats("h[0]", 2);
        const BlockId table = program.table("h", {first, first});
        program.fill(table, std::vector{program.nextAddress()}, 8);
        program.end();
        program.floats("h[1]", 2);
        const auto plan = program.plan();
        QCOMPARE(plan->bands().size(), 1U);
        QCOMPARE(cellsLooking(sceneAt(*plan, {{0}}), CellLook::Pointer).at(1), "→ h[1]");
        QCOMPARE(sceneAt(*plan, {{1}}).arrows.size(), 2U);
    }

    void aPlaceholderSaysNotAllocatedOnlyWhereThatIsKnown() {
        ProgramTrace program;
        program.end();
        program.floats("d_a", 4, 1, onDevice);
        program.floats("older", 4);
        program.end(CallKind::Allocate, "cudaMalloc");
        const Scene scene = sceneAt(*program.plan(), {});
        QCOMPARE(scene.placeholders.size(), 2U);
        QCOMPARE(scene.placeholders[0].text, "not allocated yet");
        QCOMPARE(scene.placeholders[1].text, "still to come");
    }

    void aTableCutsItsSlabIntoRows() {
        ProgramTrace program;
        const BlockId slab = program.floats("data", 5);
        const BlockId table = program.block("rows", ProgramTrace::floatPointer, Shape::vector(2));
        program.fill(table, std::vector{program.address(slab), program.address(slab) + 12});
        const auto plan = program.plan();
        const Scene scene = sceneAt(*plan, {{}, 1, BytePlace{slab, 12}});
        QCOMPARE(scene.arrows.size(), 2U);
        const auto four = std::ranges::find(scene.cells, true, &SceneCell::selected);
        QCOMPARE(four->text, "4");
        QCOMPARE(missingFrom(scene, {"[1][0] is at rows[1] + 0"}), "");
        QCOMPARE(scene.arrows[1].tip, QPointF(four->rect.left(), four->rect.center().y()));
        QCOMPARE(firstFlaw(*plan), "");
    }

    void structsAreDrawnByField() {
        ProgramTrace program;
        const TypeId point =
            program.type({TypeKind::Struct,
                          "float2",
                          8,
                          {},
                          {},
                          {{"x", 0, ProgramTrace::floatType}, {"y", 4, ProgramTrace::floatType}}});
        const TypeId cloud = program.type(
            {TypeKind::Struct,
             "Cloud",
             16,
             {},
             {},
             {{"count", 0, ProgramTrace::intType}, {"mass", 8, ProgramTrace::floatPointer}}});
        const BlockId points = program.block("points", point, Shape::vector(2));
        program.fill(points, std::vector{1.F, 2.F, 3.F, 4.F});
        const BlockId mass = program.floats("mass", 2, 8, onDevice);
        for (const Side side : {Side::Host, Side::Device}) {
            program.fill(program.block("cloud", cloud, ProgramTrace::single, {side}),
                         std::vector<Address>{2, program.address(mass)});
        }
        const auto plan = program.plan();
        const Scene scene = sceneAt(*plan, {});
        QCOMPARE(plan->bands().size(), 2U);
        QCOMPARE(
            missingFrom(scene, {"points : float2[2]", "x", "y", "cloud : Cloud", "count", "mass"}),
            "");
        QCOMPARE(arrows(scene, ArrowLook::WithinSide), 1);
        QCOMPARE(arrows(scene, ArrowLook::AcrossSides), 1);
        QVERIFY(describeCell(*plan, {points, 12}, {}).startsWith("points[1].y\n"));
        QCOMPARE(firstFlaw(*plan), "");
    }

    void pointersWithoutRoomForAnArrowAreNamed() {
        ProgramTrace program;
        const BlockId row = program.floats("cube[0][0]", 2);
        const BlockId plane = program.table("cube[0]", {row});
        program.table("cube", {plane}, {}, ProgramTrace::tablePointer);
        const BlockId table = program.table("d_rows", {row, row, row}, onDevice);
        program.fill(table, std::vector<Address>{program.address(row) + 4, 0xdead}, 8);
        const auto plan = program.plan();
        QCOMPARE(missingFrom(sceneAt(*plan, {}), {"cube[0]", "host cube[0][0]",
                                                  "host &cube[0][0][1]", "unknown memory"}),
                 "");
        QCOMPARE(firstFlaw(*plan), "");
    }

    void aLinkedListIsOneFigureInItsOwnOrder() {
        ProgramTrace program;
        const TypeId link = program.nextType();
        program.type({TypeKind::Pointer, "Node*", 8, {}, static_cast<TypeId>(indexOf(link) + 1)});
        const TypeId node =
            program.type({TypeKind::Struct,
                          "Node",
                          16,
                          {},
                          {},
                          {{"value", 0, ProgramTrace::intType}, {"next", 8, link}}});
        Address next = 0;
        for (Address value = 3; value > 0; --value) {
            const BlockId added =
                program.block("node", node, ProgramTrace::single, {Side::Managed});
            program.fill(added, std::vector{value, std::exchange(next, program.address(added))});
        }
        const auto plan = program.plan();
        const Scene scene = sceneAt(*plan, {});
        QCOMPARE(plan->bands().size(), 1U);
        QCOMPARE(cellsLooking(scene, CellLook::Value), QStringList({"1", "2", "3"}));
        QCOMPARE(scene.arrows.size(), 2U);
        QCOMPARE(missingFrom(scene, {"3 allocations of 16 B, managed", "next"}), "");
        QCOMPARE(firstFlaw(*plan), "");
    }

    void aLoopsBlocksShareOneBand() {
        ProgramTrace program;
        for (int turn = 0; turn < 10'000; ++turn) {
            const BlockId scratch =
                program.floats("scratch", 1, static_cast<float>(turn), onDevice);
            const BlockId variable = program.variable("scratch", scratch);
            program.end(CallKind::Allocate, "cudaMalloc");
            program.step().frees = {scratch, variable};
            program.end(CallKind::Free, "cudaFree");
        }
        const auto plan = program.plan();
        QCOMPARE(plan->bands().size(), 1U);
        const Scene scene = sceneAt(*plan, {{8000}});
        QVERIFY(cellsLooking(scene, CellLook::Value).contains("4000"));
        QVERIFY(scene.cells.size() < 10);
    }

    void aBlockIsReadAsTheUserChooses() {
        ProgramTrace program;
        const BlockId data = program.floats("data", 5);
        const Plan plan = program.plan()->viewedAs({{data, {ElementType::UInt16, false, 4}}});
        const Scene scene = sceneAt(plan, {});
        QCOMPARE(missingFrom(scene, {"data : uint16_t[2][4]", "+16"}), "");
        QCOMPARE(scene.cells.size(), 10U);
        QCOMPARE(scene.cells[1].text, QString::number(0x3f80));
    }

    void impossibleTypesAreDrawnAsFarAsTheyGo() {
        ProgramTrace program;
        const TypeId itself = program.nextType();
        program.type({TypeKind::Struct,
                      "<b>Odd",
                      8,
                      {},
                      {},
                      {{"outside", 6, ProgramTrace::intType},
                       {"far", tooLarge, ProgramTrace::floatPointer},
                       {"self", 0, itself}}});
        const TypeId wide =
            program.type({TypeKind::Array, "wide", 4, {}, ProgramTrace::floatPointer});
        const BlockId odd = program.block("odd", itself, Shape::vector(2));
        program.fill(odd, std::vector<Address>{1, 2});
        program.block("wide", wide, ProgramTrace::single, {.bytes = 7});
        program.step().allocations.push_back({Side::Device, 0x100, 3, 64});
        program.finding("far out").strays = {
            {odd, std::numeric_limits<std::int64_t>::min(), tooLarge}};
        const auto plan = program.plan();
        QCOMPARE(cellsLooking(sceneAt(*plan, {}), CellLook::Opaque), QStringList(2, "8 B"));
        QCOMPARE(firstFlaw(*plan), "");
    }
};

const bool programSceneSuite = registerSuite<ProgramSceneTest>("ProgramSceneTest");

} // namespace strideview::test

#include "program_scene_test.moc"
