#include "core/program/program.h"
#include "tests/app/steps/program_trace.h"
#include "tests/support/scenes.h"
#include "tests/support/suites.h"

#include <QTest>

namespace strideview::test {
namespace {

std::vector<BlockId> rowsNamed(ProgramTrace& program, const std::string& name, int count,
                               Allocation where = {}) {
    std::vector<BlockId> rows;
    rows.reserve(static_cast<std::size_t>(count));
    for (int row = 0; row < count; ++row) {
        rows.push_back(program.floats(name + "[" + std::to_string(row) + "]", 3, 1, where));
    }
    return rows;
}

bool holds(const Plan& plan, BlockId table, const std::vector<BlockId>& rows) {
    const Figure& figure = *plan.figureOf(table);
    return figure.isTable(table) &&
           std::ranges::all_of(rows, [&](BlockId row) { return plan.figureOf(row) == &figure; }) &&
           figure.blockCount == rows.size();
}

} // namespace

/// A row is drawn with the table that held it first, whatever later steps do to the pointers.
class RowOwnerTest : public QObject {
    Q_OBJECT

private slots:
    void aPointerThatIsCopiedThroughTheDeviceTakesNoRowAlong() {
        const ProgramResult result = runProgram({.path = "rows.cu",
                                                 .text = R"(
#include <cstdlib>
int main() {
    int **second = (int **)malloc(4 * sizeof(int *)), **first = (int **)malloc(4 * sizeof(int *));
    for (int r = 0; r < 4; r++) first[r] = (int *)calloc(4, sizeof(int));
    for (int r = 0; r < 4; r++) second[r] = (int *)calloc(4, sizeof(int));
    int *d;
    cudaMalloc(&d, 16 * sizeof(int));
    cudaMemcpy(d, first, sizeof(int *), cudaMemcpyHostToDevice);
    cudaMemcpy(second, d, sizeof(int *), cudaMemcpyDeviceToHost);
    cudaFree(d);
})",
                                                 .input = QByteArray()});
        QVERIFY2(result.trace, result.ending.c_str());
        const Plan plan(result.trace);
        for (const std::string table : {"first", "second"}) {
            std::vector<BlockId> rows;
            for (const char* index : {"[0]", "[1]", "[2]", "[3]"}) {
                rows.push_back(blockNamed(plan.trace(), table + index));
            }
            QVERIFY2(holds(plan, blockNamed(plan.trace(), table), rows), table.c_str());
        }
        QCOMPARE(arrows(sceneAt(plan, {{10}}), ArrowLook::WithinSide), 8 + 2);
        QVERIFY(cellsLooking(sceneAt(plan, {{12}}), CellLook::Pointer).contains("→ first[0]"));
        QCOMPARE(firstFlaw(plan), "");
    }

    void swappedRowsAndVariablesStayWhereTheyBegan() {
        ProgramTrace program;
        const std::vector oldRows = rowsNamed(program, "old", 3);
        const std::vector newRows = rowsNamed(program, "new", 3);
        const BlockId oldTable = program.table("old", oldRows);
        const BlockId newTable = program.table("new", newRows);
        const BlockId variable = program.variable("current", oldTable, ProgramTrace::tablePointer);
        program.end();
        program.fill(oldTable, std::vector{program.address(newRows[1])}, 8);
        program.fill(newTable, std::vector{program.address(oldRows[1])}, 8);
        program.fill(variable, std::vector{program.address(newTable)});
        const auto plan = program.plan();
        QVERIFY(holds(*plan, oldTable, oldRows));
        QVERIFY(holds(*plan, newTable, newRows));
        QCOMPARE(plan->bandOf(variable), plan->bandOf(oldTable));
    }

    void aTableThatIsUsedAgainMixesNoMatrices() {
        ProgramTrace program;
        const std::vector tall = rowsNamed(program, "a", 5, onDevice);
        const BlockId staging = program.table("staging", tall);
        const BlockId tallTable = program.table("a", tall, onDevice);
        program.end();
        const std::vector low = rowsNamed(program, "b", 2, onDevice);
        program.fill(staging, std::vector{program.address(low[0]), program.address(low[1])});
        const BlockId lowTable = program.table("b", low, onDevice);
        const auto plan = program.plan();
        QVERIFY(holds(*plan, tallTable, tall) && holds(*plan, staging, tall));
        QVERIFY(holds(*plan, lowTable, low));
    }

    void anOlderTableThatIsFilledLaterGetsOnlyItsOwnRows() {
        ProgramTrace program;
        const BlockId copy = program.block("copy", ProgramTrace::floatPointer, Shape::vector(3));
        const std::vector rows = rowsNamed(program, "rows", 3);
        const BlockId table = program.table("rows", rows);
        program.end();
        const std::vector own = rowsNamed(program, "copy", 2);
        program.fill(copy, std::vector{program.address(rows[0]), program.address(own[0]),
                                       program.address(own[1])});
        const auto plan = program.plan();
        QVERIFY(holds(*plan, table, rows));
        QVERIFY(holds(*plan, copy, own));
        QCOMPARE(firstFlaw(*plan), "");
    }
};

const bool rowOwnerSuite = registerSuite<RowOwnerTest>("RowOwnerTest");

} // namespace strideview::test

#include "row_owner_test.moc"
