#include "app/jobs/trace_jobs.h"
#include "app/steps/scene/excerpt.h"
#include "app/steps/scene/fold.h"
#include "app/steps/scene/legend.h"
#include "app/steps/scene/scene_builder.h"
#include "app/steps/scene/wording.h"
#include "core/matrix/sample.h"
#include "tests/support/scenes.h"
#include "tests/support/suites.h"
#include "tests/support/traces.h"

#include <QTest>
#include <numeric>

namespace strideview::test {
namespace {

Plan planOf(std::vector<Layout> layouts, const Shape& shape = Shape::matrix(5, 3),
            Kernel kernel = Kernel::Copy, ElementType type = ElementType::Float32,
            Pattern pattern = Pattern::Counting) {
    return Plan(recordMatrix("test",
                             std::make_shared<const Matrix>(makeSample(pattern, shape, type)),
                             {std::move(layouts), kernel}, DeviceChoice::Auto)
                    .trace);
}

} // namespace

class SceneTest : public QObject {
    Q_OBJECT

private slots:
    void foldsKeepTheirSizeAndShowTheFocus() {
        for (std::size_t count = 1; count < 40; ++count) {
            for (std::size_t budget = smallestFoldBudget; budget < 14; ++budget) {
                for (std::size_t focus = 0; focus < count; ++focus) {
                    const std::vector<FoldEntry> entries = fold(count, budget, focus);
                    QCOMPARE(entries.size(), std::min(count, budget));
                    std::size_t next = 0;
                    for (const FoldEntry& entry : entries) {
                        QCOMPARE(entry.first, std::exchange(next, next + entry.count));
                    }
                    QCOMPARE(next, count);
                    for (const std::size_t shown : {0UL, focus, count - 1}) {
                        QCOMPARE(std::ranges::count(entries, FoldEntry{shown}), 1);
                    }
                }
            }
        }
    }

    void jaggedRowsHaveArrowsFromBothSides() {
        const Plan plan = planOf({Layout::Jagged});
        const std::size_t copy = stepLabelled(plan.trace(), "cudaMemcpy d_rows");
        const Scene before = sceneAt(plan, {{copy - 1}});
        QCOMPARE(arrows(before, ArrowLook::WithinSide), 5);
        QCOMPARE(arrows(before, ArrowLook::AcrossSides), 5);
        QCOMPARE(cellsLooking(before, CellLook::NeverWritten).size(), 15 + 5);
        const Scene after = sceneAt(plan, {{copy}});
        QCOMPARE(arrows(after, ArrowLook::WithinSide), 10);
        QVERIFY(textsOf(after).contains("d_rows : float*[5]"));
        QCOMPARE(cellTexts(after, &SceneCell::written).size(), 5);

        const Scene freed = sceneAt(plan, {{stepLabelled(plan.trace(), "cudaFree d_rows[i]") + 1}});
        QCOMPARE(cellTexts(freed,
                           [](const SceneCell& cell) {
                               return cell.look == CellLook::DanglingPointer && cell.opacity == 1;
                           })
                     .size(),
                 4);
    }

    void aPitchedCopyGoesRowByRow() {
        const Plan plan = planOf({Layout::Pitched});
        const Position row{stepLabelled(plan.trace(), "cudaMemcpy2D d_a"), 2};
        const Scene midway = sceneAt(plan, {row, 0.5});
        QCOMPARE(cellsLooking(midway, CellLook::NeverWritten).size(), 9);
        QCOMPARE(midway.flying.size(), 3U);
        QCOMPARE(midway.flying[0].text, "7");
        QCOMPARE(midway.flying[0].rect.left(),
                 (midway.ribbon->from.left() + midway.ribbon->to.left()) / 2);
        const Scene arrived = sceneAt(plan, {row});
        QCOMPARE(cellTexts(arrived, &SceneCell::written), QStringList({"7", "8", "9"}));
        for (const char* text :
             {"d_a : float[5][3], pitch 512 B", "width 12 B", "padding 500 B", "+1024"}) {
            QVERIFY2(textsOf(arrived).contains(text), text);
        }
        QVERIFY(arrived.paddings.at(0).shortened);
        const Scene toScale = sceneAt(plan, {row}, {.paddingToScale = true});
        QCOMPARE(toScale.paddings.at(0).rect.width() / toScale.ribbon->to.width(), 500.0 / 12);
    }

    void aSelectedCellIsMarkedInEveryLayoutWithItsArithmetic() {
        const Plan plan = planOf({allLayouts.begin(), allLayouts.end()});
        const BytePlace place{blockNamed(plan.trace(), "d_rows[2]"), 4};
        const Scene scene = sceneAt(plan, {{plan.trace().keyStep()}, 1, place});
        QCOMPARE(cellTexts(scene, &SceneCell::selected), QStringList(2 * allLayouts.size(), "8"));
        const Address row = plan.trace().block(place.block).allocation.address;
        for (const std::string& text : std::vector<std::string>{
                 "[2][1] is at d_a + 2·3 + 1", "[2][1] is at (char*)d_a + 2·pitch + 1·4",
                 "[2][1] is at d_rows[2] + 1", "[2][1] is at d_slices[0] + 2·3 + 1",
                 plan.shortAddress(row) + " + 1·4 = " + plan.shortAddress(row + 4)}) {
            QVERIFY2(textsOf(scene).contains(text.c_str()), text.c_str());
        }
    }

    void aSlabIsCutIntoRowsByItsTable() {
        const Plan plan = planOf({Layout::JaggedSlab});
        const FrameState uploaded{{stepLabelled(plan.trace(), "cudaMemcpy d_slab")}};
        const Scene scene = sceneAt(plan, uploaded);
        QCOMPARE(arrows(scene, ArrowLook::WithinSide), 10);
        QCOMPARE(arrows(scene, ArrowLook::AcrossSides), 5);
        QCOMPARE(missingFrom(scene, {"d_slab: one allocation of 60 B, on the device",
                                     "2 allocations: 60 B of data, 40 B of pointers"}),
                 "");
        const BytePlace eighth{blockNamed(plan.trace(), "d_slab"), 28};
        QCOMPARE(missingFrom(sceneAt(plan, {uploaded.position, 1, eighth}),
                             {"[2][1] is at d_rows[2] + 1"}),
                 "");
    }

    void textureObjectsLeadToOpaqueArrays() {
        const Plan plan = planOf({Layout::StackedTexture}, Shape::stack(3000, 1, 2));
        const Position uploaded{stepLabelled(plan.trace(), "cudaMalloc3D d_out")};
        const BytePlace last{blockNamed(plan.trace(), "arrays[1]"), 951 * 8 + 4};
        const Scene scene = sceneAt(plan, {uploaded, 1, last});
        QCOMPARE(arrows(scene, ArrowLook::WithinSide), 2);
        QCOMPARE(arrows(scene, ArrowLook::AcrossSides), 2);
        QCOMPARE(cellTexts(scene, &SceneCell::selected), QStringList(2, "6000"));
        QCOMPARE(missingFrom(scene, {"d_textures : cudaTextureObject_t[2]",
                                     "[2999][0][1] is tex2DLayered(d_textures[1], 1, 0, 951)"}),
                 "");
        QVERIFY(describeCell(plan, last, uploaded.after()).contains("opaque"));
        QCOMPARE(firstFlaw(plan), "");
    }

    void raggedRowsKeepTheirLengths() {
        Matrix list = Matrix::ragged({0, 2, 0, 9, 1}, ElementType::Int32);
        std::iota(list.elements<int>().begin(), list.elements<int>().end(), 101);
        const auto shared = std::make_shared<const Matrix>(std::move(list));
        for (const Layout layout : {Layout::Jagged, Layout::JaggedSlab}) {
            const Recording recording =
                recordMatrix("test", shared, {{layout}}, DeviceChoice::Auto);
            const Plan plan(recording.trace);
            const Figure& rows = plan.bands().front().device.value();
            QCOMPARE(rows.grid, shared->shape());
            for (std::size_t row = 0; row < rows.grid.rows; ++row) {
                QCOMPARE(rows.columnsOf(row), shared->rowLength(row));
            }
            const Scene scene = sceneAt(plan, {{recording.outcome.uploadedStep}});
            QCOMPARE(cellsLooking(scene, CellLook::NullPointer).size(), 3 * 2);
            QCOMPARE(cellsLooking(scene, CellLook::Value).count("112"), 2);
            QCOMPARE(firstFlaw(plan), "");
        }
    }

    void aResultStandsBesideItsOwnMatrixWhereverItWasCopiedFrom() {
        // After two sweeps the result is downloaded from the allocation that held the input.
        const auto plate = std::make_shared<const Matrix>(
            makeSample(Pattern::HotPlate, Shape::matrix(4, 4), ElementType::Float32));
        const Plan plan(
            recordMatrix("test", plate, {{Layout::Flat}, Kernel::Relax, 2}, DeviceChoice::Auto)
                .trace);
        const auto bandOf = [&](const char* name) {
            return plan.bandOf(blockNamed(plan.trace(), name));
        };
        QCOMPARE(plan.bands().size(), 2U);
        QCOMPARE(bandOf("h_a"), bandOf("d_a"));
        QCOMPARE(bandOf("h_out"), bandOf("d_out"));
    }

    void onlyAllocationsOutsideADeclaredMatrixCanBeViewedAnotherWay() {
        QCOMPARE(planOf({allLayouts.begin(), allLayouts.end()}).firstToViewAs(), noBlock);
        RunRequest request{{Layout::Flat}, Kernel::Relax, 2};
        request.tolerance = 1e-9;
        const auto plate = std::make_shared<const Matrix>(
            makeSample(Pattern::HotPlate, Shape::matrix(4, 4), ElementType::Float32));
        const Plan plan(recordMatrix("test", plate, request, DeviceChoice::Auto).trace);
        QCOMPARE(plan.firstToViewAs(), blockNamed(plan.trace(), "h_change"));
        QVERIFY(!plan.canViewAs(blockNamed(plan.trace(), "d_a")));
        QCOMPARE(firstFlaw(plan), "");
    }

    void everyLayoutKeepsItsOwnBandsAndIsExportedWhole() {
        const Plan plan = planOf({allLayouts.begin(), allLayouts.end()}, Shape::stack(6, 12, 4),
                                 Kernel::Fft, ElementType::Complex64);
        const auto paired = std::ranges::count_if(
            plan.bands(), [](const Band& band) { return band.host && band.device; });
        QCOMPARE(paired, 2 * std::ssize(allLayouts));
        const Geometry geometry(plan, {9, 8});
        QVERIFY(excerptAround(plan, geometry, plan.trace().step(0), {}).whole);
    }

    void theLegendTakesASecondLineWhereItIsNarrow() {
        const auto explainsPadding = [](const Plan& plan) {
            return std::ranges::count(legendEntries(&plan, Theme::light()), "padding",
                                      &LegendEntry::text) == 1;
        };
        const Plan pitched = planOf({Layout::Pitched});
        QVERIFY(legendHeight(&pitched, 400) > legendHeight(&pitched, 980));
        QVERIFY(explainsPadding(pitched));
        QVERIFY(!explainsPadding(planOf({Layout::Flat})));
    }

    void aStoredTraceOfAMatrixIsDrawnWhole() {
        const Plan plan(openTrace(sampleFile("version1.svt").c_str()));
        QCOMPARE(plan.bands().size(), 2U);
        const Scene scene = sceneAt(plan, {{plan.trace().keyStep()}});
        QCOMPARE(missingFrom(scene, {"jagged · input", "jagged · result", "d_rows : float*[5]",
                                     "6 allocations: 60 B of data, 40 B of pointers"}),
                 "");
        QCOMPARE(cellsLooking(scene, CellLook::Value).size(), 4 * 15);
        QCOMPARE(sceneAt(plan, {}).placeholders.at(0).text, "not allocated yet");
        QCOMPARE(firstFlaw(plan), "");
    }

    void aStoredTraceOfAProgramIsDrawnWhole() {
        const Plan plan(openTrace(sampleFile("program1.svt").c_str()));
        const Scene scene = sceneAt(plan, {{plan.trace().keyStep()}});
        QCOMPARE(missingFrom(scene, {"768 B past the end of dev_canvas"}), "");
        QCOMPARE(cellsLooking(scene, CellLook::OutOfBounds).size(), 1);
        QVERIFY(plan.canViewAs(blockNamed(plan.trace(), "dev_canvas")));
        QCOMPARE(firstFlaw(plan), "");
    }

    void aKernelMarksOnlyWhatItChanges() {
        const auto plate = std::make_shared<const Matrix>(
            makeSample(Pattern::HotPlate, Shape::matrix(4, 4), ElementType::Float32));
        const Plan plan(
            recordMatrix("test", plate, {{Layout::Flat}, Kernel::Relax, 2}, DeviceChoice::Auto)
                .trace);
        const std::size_t first = stepLabelled(plan.trace(), "relax <<<…>>>");
        QCOMPARE(cellTexts(sceneAt(plan, {{first}}), &SceneCell::written).size(), 16);
        QCOMPARE(cellTexts(sceneAt(plan, {{first + 1}}), &SceneCell::written).size(), 4);
    }

    void longRunsFoldAndOpenAroundTheActiveRowAndSlice() {
        const Plan rows = planOf({Layout::Jagged}, Shape::matrix(1026, 3));
        const std::size_t copies = stepLabelled(rows.trace(), "cudaMemcpy d_rows[i]");
        QVERIFY(
            cellsLooking(sceneAt(rows, {{copies}}), CellLook::Fold).contains("… 1,020 more rows"));
        QCOMPARE(cellTexts(sceneAt(rows, {{copies + 500}}), &SceneCell::written),
                 QStringList({"1501", "1502", "1503"}));

        const Plan stack = planOf({Layout::StackedPitched}, Shape::stack(3, 2, 2));
        const Scene scene = sceneAt(stack, {{stepLabelled(stack.trace(), "cudaMemcpy3D d_a"), 3}});
        QCOMPARE(cellTexts(scene, &SceneCell::written).filter(QRegularExpression("^\\d")),
                 QStringList({"7", "8"}));
        QCOMPARE(cellsLooking(scene, CellLook::Slice),
                 QStringList({"slice 0", "slice 2", "slice 0"}));
    }

    void oddPointersAndUnrecordedBytesAreMarked() {
        TraceBuilder builder;
        Step step;
        step.types = {{TypeKind::Pointer, "void*", 8}};
        step.allocations = {{Side::Device, 0x1000, 40}};
        step.descriptions = {{BlockId{}, "<b>table", TypeId{}, Shape::vector(5)}};
        const std::array<Address, 3> pointers{0, 0xdead, 0x1000};
        step.writes = {
            builder.write({BlockId{}, 0, 20}, std::as_bytes(std::span(pointers)).first(20)),
            {{BlockId{}, 32, 8}, ByteState::NotRecorded}};
        builder.writer().addStep(step);
        const Plan plan(builder.open());
        std::vector<CellLook> looks;
        std::ranges::transform(sceneAt(plan, {}).cells, std::back_inserter(looks),
                               &SceneCell::look);
        QVERIFY(looks ==
                std::vector({CellLook::NullPointer, CellLook::DanglingPointer, CellLook::CutPointer,
                             CellLook::NeverWritten, CellLook::NotRecorded}));
        QVERIFY(describeCell(plan, {BlockId{}, 8}, {}).contains("0xdead, in no known allocation"));
    }

    void aTraceCutAfterAnyStepCanBeDrawn() {
        const Scratch scratch;
        const Plan whole = planOf({Layout::Jagged, Layout::Stacked}, Shape::stack(2, 2, 2));
        saveTrace(whole.trace(), scratch.path("whole.svt").c_str());
        const std::string bytes = contentsOf(scratch.path("whole.svt"));
        for (std::size_t size = 600; size < bytes.size(); size += 50) {
            const Plan plan(openTrace(scratch.write("cut.svt", bytes.substr(0, size)).c_str()));
            QVERIFY(!sceneAt(plan, {{plan.trace().stepCount() - 1}, 1, BytePlace{BlockId{}}})
                         .cells.empty());
        }
    }

    void nothingOverlapsAndBlocksKeepTheirPlace() {
        const std::vector<std::pair<Shape, ElementType>> cases{
            {Shape::matrix(1, 1), ElementType::UInt8},
            {Shape::matrix(5, 3), ElementType::Float32},
            {Shape::matrix(40, 1), ElementType::Float64},
            {Shape::vector(1000), ElementType::Int16},
            {Shape::matrix(40, 40), ElementType::Float32},
            {Shape::stack(3, 2, 2), ElementType::Complex128},
            {Shape::stack(9, 12, 129), ElementType::Float32}};
        for (const auto& [shape, type] : cases) {
            const Plan plan =
                planOf({allLayouts.begin(), allLayouts.end()}, shape, Kernel::Transpose, type);
            for (const Detail& detail : {Detail{}, Detail{11, 9, true}}) {
                checkEveryEntry(plan, detail, describe(shape, type).c_str());
            }
        }
    }

private:
    static void checkEveryEntry(const Plan& plan, const Detail& detail, const QString& name) {
        const Geometry geometry(plan, detail);
        const Figure& first = plan.bands().front().host.value();
        const BytePlace last = first.placeOf({first.grid.totalRows() - 1, first.grid.columns - 1});
        std::map<std::pair<std::size_t, QString>, QPointF> titles;
        for (const StepGroup& group : plan.trace().groups()) {
            const std::size_t index = group.first + group.count / 2;
            const Step step = plan.trace().step(index);
            const std::vector<std::size_t> bands = bandsOfInterest(plan, step, {{index}});
            const std::size_t band = bands.empty() ? 0 : bands.front();
            const FrameState state{{index}, 1, index % 2 == 0 ? std::optional(last) : std::nullopt};
            const BandFrame& frame = geometry.bands()[band];
            const Scene scene = buildScene(plan, geometry, step, state,
                                           {0, frame.top, 1, frame.bottom - frame.top});
            const QString flaw = flawIn(scene, geometry.size());
            QVERIFY2(flaw.isEmpty(), qPrintable(name + ", " + group.section.c_str() + ": " + flaw));
            for (const SceneText& text : scene.texts) {
                QVERIFY2(!text.text.endsWith("…"), qPrintable(text.text + " is cut short"));
                if (text.look == TextLook::Title) {
                    QCOMPARE(
                        titles.try_emplace({band, text.text}, text.rect.topLeft()).first->second,
                        text.rect.topLeft());
                }
            }
        }
    }
};

const bool sceneSuite = registerSuite<SceneTest>("SceneTest");

} // namespace strideview::test

#include "scene_test.moc"
