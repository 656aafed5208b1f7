#include "app/steps/costs/costs_picture.h"
#include "app/steps/costs/costs_table.h"
#include "app/steps/costs/warp_drawing.h"
#include "app/steps/costs/warp_pattern.h"
#include "core/base/error.h"
#include "core/program/program.h"
#include "tests/app/steps/program_trace.h"
#include "tests/support/suites.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTest>

namespace strideview::test {
namespace {

/// Lane i of the first `lanes` reaches the byte `first + i * stride`.
AccessCosts stridedAccess(MemorySpace space, std::int64_t first, std::int64_t stride,
                          std::int64_t lanes = 32) {
    AccessCosts access{.place = {"test.cu", 7}, .space = space, .array = "a", .bytes = 4};
    for (std::int64_t lane = 0; lane < 32; ++lane) {
        access.example.offsets.push_back(lane < lanes ? first + lane * stride : WarpRequest::idle);
        access.example.allocations.push_back(0);
    }
    return access;
}

std::ptrdiff_t boxesLooking(const CostsDrawing& drawing, CostsBoxLook look) {
    return std::ranges::count(drawing.boxes, look, &CostsBox::look);
}

QString wordsOf(const CostsDrawing& drawing) {
    QStringList words;
    std::ranges::transform(drawing.texts, std::back_inserter(words), &CostsText::text);
    return words.join(u' ');
}

bool staysInside(const CostsDrawing& drawing) {
    const QRectF whole = QRectF({}, drawing.size) + QMarginsF(1, 1, 1, 1);
    return std::ranges::all_of(drawing.boxes,
                               [&](const CostsBox& box) { return whole.contains(box.rect); });
}

} // namespace

class CostsDrawingTest : public QObject {
    Q_OBJECT

private slots:
    void lanesLeadToTheSectorsThatTheyUse() {
        const CostsDrawing drawing =
            drawWarp({}, stridedAccess(MemorySpace::Global, 4, 4, 24), 470);
        QCOMPARE(boxesLooking(drawing, CostsBoxLook::IdleLane), 8);
        QCOMPARE(boxesLooking(drawing, CostsBoxLook::Sector), 4);
        QCOMPARE(drawing.links.size(), 24U);
        for (const CostsLink& link : drawing.links) {
            QVERIFY(std::ranges::any_of(drawing.boxes, [&](const CostsBox& box) {
                return box.look == CostsBoxLook::UsedBytes && box.rect.contains(link.line.p2());
            }));
        }
        QVERIFY(wordsOf(drawing).endsWith(
            "24 of the 32 lanes use 96 B (blue) of the 128 B in 4 sectors. 3 would hold them."));

        AccessCosts jagged = stridedAccess(MemorySpace::Global, 0, 0, 2);
        jagged.example.allocations[1] = 1;
        QCOMPARE(sectorsUsedBy(jagged).size(), 2U);
    }

    void wordsOfOneBankAreStacked() {
        const CostsDrawing column = drawWarp({}, stridedAccess(MemorySpace::Shared, 8, 128), 470);
        QCOMPARE(boxesLooking(column, CostsBoxLook::Bank), 32);
        QCOMPARE(boxesLooking(column, CostsBoxLook::ConflictingWord), 31);
        QVERIFY(wordsOf(column).contains("32 words in 32 passes"));
        const CostsDrawing broadcast = drawWarp({}, stridedAccess(MemorySpace::Shared, 8, 0), 470);
        QVERIFY(wordsOf(broadcast).endsWith("1 word in 1 pass. No bank is in conflict."));
        for (const double width : {320.0, 470.0, 900.0}) {
            QVERIFY(staysInside(drawWarp({}, stridedAccess(MemorySpace::Shared, 8, 128), width)));
            QVERIFY(staysInside(drawWarp({}, stridedAccess(MemorySpace::Global, 30, 128), width)));
        }
    }

    void theDrawnWarpTakesWhatTheRunHasCounted() {
        ProgramRequest request{.path = "widths.cu",
                               .text = R"(
template <class T> __global__ void gather(T *out, int stride, int share) {
    __shared__ T tile[512];
    int at = threadIdx.x / share * stride;
    if (threadIdx.x % share == 0) tile[at] = T{};
    __syncthreads();
    out[threadIdx.x * stride + 1] = tile[at];
}
int main() {
    void *out;
    cudaMalloc(&out, 512 * 16);
    for (int stride : {1, 2, 3, 8})
        for (int share : {1, 2, 5}) {
            gather<<<1, 32>>>((char *)out, stride, share);
            gather<<<1, 32>>>((float *)out, stride, share);
            gather<<<1, 27>>>((double *)out, stride, share);
            gather<<<1, 32>>>((float4 *)out, stride, share);
        }
    cudaFree(out);
})",
                               .input = QByteArray()};
        request.text.prepend("#include <initializer_list>");
        request.costs = CostCounting::WhileQuick;
        const ProgramResult result = runProgram(request);
        QVERIFY2(result.trace, result.ending.c_str());
        std::size_t compared = 0;
        for (const std::size_t step : result.trace->launchSteps()) {
            const LaunchCosts costs =
                result.trace->step(step).launch.value_or(Launch()).costs.value_or(LaunchCosts());
            for (const AccessCosts& access : costs.accesses) {
                const std::size_t drawn = access.space == MemorySpace::Global
                                              ? sectorsUsedBy(access).size()
                                              : banksUsedBy(access).passes;
                QCOMPARE(drawn * access.counts.requests, access.counts.transactions);
                ++compared;
            }
        }
        QVERIFY(compared >= std::size_t{48} * 3);
    }

    void aPageShowsTheWorstWarpAndSaysWhatWasNotCounted() {
        ProgramTrace program;
        program.end();
        AccessCosts good = stridedAccess(MemorySpace::Global, 0, 4);
        good.counts = {2, 8, 8, 64};
        AccessCosts bad = stridedAccess(MemorySpace::Global, 0, 64);
        bad.counts = {2, 64, 8, 64};
        program.step().launch =
            Launch{.grid = {9, 1, 1}, .costs = LaunchCosts{2, false, {good, bad}}};
        program.end(CallKind::Launch, "counted<<<9, 32>>>");
        program.end();
        program.end();
        program.step().launch = Launch{.checkedAccesses = 5};
        program.end(CallKind::Launch, "old<<<1, 1>>>");
        const auto plan = program.plan();
        const Trace& trace = plan->trace();

        const CostsPicture page(trace, 1);
        QCOMPARE(boxesLooking(page.drawing(), CostsBoxLook::Sector), 32);
        QCOMPARE(boxesLooking(page.drawing(), CostsBoxLook::WastedShare), 1);
        for (const char* words :
             {"Only the first 2 of 9 blocks", "not times", "4 requests, 72 sectors"}) {
            QVERIFY2(wordsOf(page.drawing()).contains(words), words);
        }
        QVERIFY(staysInside(page.drawing()));
        QBuffer pdf;
        pdf.open(QIODevice::WriteOnly);
        QPdfWriter writer(&pdf);
        QPainter painter(&writer);
        page.paint(painter, Theme::light());
        painter.end();
        QVERIFY(pdf.data().contains("/FontDescriptor") && !pdf.data().contains("/Subtype /Image"));
        QCOMPARE(boxesLooking(CostsPicture(trace, 1, {0}).drawing(), CostsBoxLook::Sector), 4);
        QVERIFY(wordsOf(CostsPicture(trace, 4).drawing()).contains("were not counted"));
        QVERIFY_THROWS_EXCEPTION(Error, CostsPicture(trace, 0));
        QVERIFY(nearestLaunch(trace, 0) == 1U && nearestLaunch(trace, 2) == 1U);
        QVERIFY(nearestLaunch(trace, 3) == 4U);
    }
};

const bool costsDrawingSuite = registerSuite<CostsDrawingTest>("CostsDrawingTest");

} // namespace strideview::test

#include "costs_drawing_test.moc"
