#include "core/layout/device_matrix.h"
#include "core/layout/host_matrix.h"
#include "core/matrix/sample.h"
#include "kernels/inspect/inspector.h"
#include "tests/support/matrices.h"
#include "tests/support/on_each_device.h"

#include <gmock/gmock.h>
#include <list>

namespace strideview::test {
namespace {

using testing::ElementsAre;

std::vector<Rgba> paintOn(Device& device, Launcher& launcher, const Matrix& matrix, Layout layout,
                          const Viewport& viewport) {
    Runtime runtime(device);
    DeviceMatrix onDevice(runtime, placementOf(layout, matrix));
    onDevice.upload(viewOf(matrix));
    std::vector<Rgba> pixels(static_cast<std::size_t>(viewport.width) * viewport.height);
    const Buffer target = runtime.allocate(
        Allocator::Linear, {"pixels", ElementType::UInt32, Shape::vector(pixels.size())});
    Viewport ofSlice = viewport;
    ofSlice.slice = 0;
    runtime.finishLaunch({"paint"},
                         launcher.paint(matrix.type(), onDevice.sliceView(viewport.slice), ofSlice,
                                        static_cast<Rgba*>(target.pointer())));
    runtime.copy(pixels.data(), target.pointer(), pixels.size() * sizeof(Rgba),
                 CopyKind::DeviceToHost);
    return pixels;
}

class Paint : public OnEachDevice {
protected:
    std::vector<Rgba> paint(const Matrix& matrix, const Viewport& viewport,
                            Layout layout = Layout::Pitched) {
        return paintOn(device(), launcher(), matrix, layout, viewport);
    }
};

TEST_P(Paint, ZoomedInCellsAreSharpAndTheOutsideIsBackground) {
    const Rgba outside = packRgb(1, 2, 3);
    const Matrix matrix = matrixOf(Shape::matrix(1, 2), {0, 1});
    EXPECT_THAT(
        paint(matrix,
              {.width = 6, .height = 1, .left = -0.5, .cellsPerPixel = 0.5, .background = outside}),
        ElementsAre(outside, scaleColour(0), scaleColour(0), scaleColour(1), scaleColour(1),
                    outside));
}

TEST_P(Paint, ZoomedOutAPixelIsTheMeanUnlessACellIsNotFinite) {
    const Matrix matrix = matrixOf(Shape::matrix(2, 8), {0, 1, 1, NAN, 0, HUGE_VAL, 0, 0, //
                                                         0, 0, 1, 1, 0, 0, -HUGE_VAL, 0});
    EXPECT_THAT(
        paint(matrix, {.width = 4, .height = 1, .cellsPerPixel = 2}),
        ElementsAre(scaleColour(0.25), nanColour, positiveInfinityColour, negativeInfinityColour));
}

TEST_P(Paint, OneNanShowsAtAnyZoom) {
    Matrix matrix(Shape::matrix(300, 301), ElementType::Float32);
    matrix.elements<float>()[137 * 301 + 299] = NAN;
    for (const double cellsPerPixel : {1.0, 1.37, 7.3, 90.1, 1000.0}) {
        const auto pixels = paint(matrix, {.width = 320,
                                           .height = 320,
                                           .left = -3.3,
                                           .top = -0.7,
                                           .cellsPerPixel = cellsPerPixel});
        EXPECT_EQ(std::ranges::count(pixels, nanColour), 1) << cellsPerPixel;
    }
}

TEST_P(Paint, EveryLayoutAndTypeGivesThePixelsOfAFlatMatrixOnTheCpu) {
    const Backend cpu = Backend::open(DeviceChoice::Simulated);
    const Viewport viewport{.width = 37,
                            .height = 21,
                            .slice = 1,
                            .left = -2.5,
                            .top = 1.25,
                            .cellsPerPixel = 1.7,
                            .high = 100};
    for (const ElementType type : allElementTypes) {
        const Matrix matrix = makeSample(Pattern::Random, Shape::stack(2, 30, 50), type);
        const auto expected = paintOn(*cpu.device, *cpu.launcher, matrix, Layout::Flat, viewport);
        for (const Layout layout : allLayouts) {
            EXPECT_EQ(paint(matrix, viewport, layout), expected) << nameOf(type) << nameOf(layout);
        }
    }
}

TEST_P(Paint, OneNanInAHugeMatrixShowsZoomedAllTheWayOut) {
    Matrix matrix(Shape::matrix(8194, 8194), ElementType::Float32);
    matrix.elements<float>()[std::size_t{8193} * 8194 + 4097] = NAN;
    const auto pixels = paint(matrix, {.width = 300, .height = 300, .cellsPerPixel = 8194 / 299.5});
    EXPECT_EQ(std::ranges::count(pixels, nanColour), 1);
    EXPECT_EQ(pixels[299 * 300 + 149], nanColour);
}

TEST_P(Paint, ComplexValuesShowTheChosenPart) {
    Matrix matrix(Shape::vector(1), ElementType::Complex128);
    for (const double unit : {1.0, 0x1p700, 0x1p-700}) {
        matrix.elements<Complex<double>>()[0] = {-3 * unit, 4 * unit};
        for (const auto& [part, position] : {std::pair(ComplexPart::Magnitude, 13.0 / 16),
                                             {ComplexPart::Real, 5.0 / 16},
                                             {ComplexPart::Imaginary, 0.75}}) {
            EXPECT_THAT(
                paint(matrix,
                      {.width = 1, .height = 1, .low = -8 * unit, .high = 8 * unit, .part = part}),
                ElementsAre(scaleColour(position)));
        }
        EXPECT_THAT(paint(matrix, {.width = 1, .height = 1, .high = 4, .part = ComplexPart::Phase}),
                    ElementsAre(scaleColour(std::atan2(4, -3) / 4)));
    }
}

TEST_P(Paint, RaggedRowsEndWhereTheyEnd) {
    Matrix matrix = Matrix::ragged({1, 0, 2}, ElementType::UInt8);
    std::ranges::fill(matrix.elements<std::uint8_t>(), 1);
    const Rgba cell = scaleColour(1);
    const Rgba none = Viewport().background;
    for (const Layout layout : {Layout::Jagged, Layout::JaggedSlab}) {
        EXPECT_THAT(paint(matrix, {.width = 2, .height = 3}, layout),
                    ElementsAre(cell, none, none, none, cell, cell));
        EXPECT_THAT(paint(matrix, {.width = 1, .height = 1, .cellsPerPixel = 3}, layout),
                    ElementsAre(cell));
    }
}

TEST(Scales, ALogarithmicOneGivesEachDecadeItsShareAndPassesThroughZero) {
    const Scale positive =
        scaleFor({.low = 0.01, .high = 100, .least = 0.01}, {.logarithmic = true});
    EXPECT_NEAR(positive.positionOf(10), 0.75, 1e-12);
    EXPECT_NEAR(positive.valueAt(0.25), 0.1, 1e-12);
    EXPECT_LT(positive.positionOf(0), 0);
    const Scale mirrored =
        scaleFor({.low = -1e-7, .high = 10, .least = 1e-7}, {.logarithmic = true, .centred = true});
    EXPECT_EQ(mirrored.positionOf(0), 0.5);
    EXPECT_LT(mirrored.positionOf(-1e-7), 0.45);
    EXPECT_NEAR(mirrored.valueAt(mirrored.positionOf(-0.02)), -0.02, 1e-12);
}

class Inspect : public Paint {
protected:
    void TearDown() override {
        m_matrices.clear();
        m_inspector.reset();
    }

    Inspector& inspector() { return m_inspector ? *m_inspector : m_inspector.emplace(runtime()); }

    Operand upload(const Matrix& matrix, Layout layout = Layout::Pitched) {
        m_matrices.emplace_back(runtime(), placementOf(layout, matrix)).upload(viewOf(matrix));
        return {m_matrices.back().view(), matrix.type()};
    }

    template <class T>
    Operand upload(ElementType type, const std::vector<T>& values) {
        Matrix matrix(Shape::vector(values.size()), type);
        std::ranges::copy(values, matrix.elements<T>().begin());
        return upload(matrix);
    }

    FlawTally mismatches(const Operand& a, const Operand& b, FlawTally::Question question = {}) {
        return inspector().flaws({a, b}, {0, a.view.slices * a.view.rows * a.view.columns},
                                 question);
    }

private:
    Runtime& runtime() { return m_runtime ? *m_runtime : m_runtime.emplace(device()); }

    std::optional<Runtime> m_runtime;
    std::optional<Inspector> m_inspector;
    std::list<DeviceMatrix> m_matrices;
};

TEST_P(Inspect, ZoomedOutTheLargestDifferenceWins) {
    const Operand before = upload(matrixOf(Shape::matrix(2, 4), {5, 5, NAN, 5, 5, 5, 5, HUGE_VAL}));
    const Matrix after = matrixOf(Shape::matrix(2, 4), {6, 6, NAN, 5, 2, 6, 5, HUGE_VAL});
    const ColourMap map = ColourMap::Diverging;
    EXPECT_THAT(paint(after, {.width = 2,
                              .height = 1,
                              .cellsPerPixel = 2,
                              .low = -4,
                              .high = 4,
                              .map = map,
                              .subtrahend = before}),
                ElementsAre(scaleColour(0.125, map), scaleColour(0.5, map)));
}

TEST_P(Inspect, RangeHistogramAndProfileAgreeWithAPlainLoop) {
    for (const ElementType type : allElementTypes) {
        for (const Shape& shape : {Shape::stack(3, 41, 301), Shape::matrix(5000, 3)}) {
            const Matrix matrix = makeSample(Pattern::Random, shape, type);
            const CellField field{
                upload(matrix, shape.rank == 3 ? Layout::Stacked : Layout::JaggedSlab),
                {},
                ComplexPart::Real};
            const std::vector<double> values = realsOf(matrix);
            const CellRun cells{700, values.size() - 1000};
            const std::span part = std::span(values).subspan(cells.first, cells.count);
            const RangeTally range = inspector().range(field, cells);
            EXPECT_EQ(range.low, std::ranges::min(part)) << nameOf(type);
            EXPECT_EQ(range.high, std::ranges::max(part));
            std::vector<std::size_t> bins(HistogramTally::binCount);
            for (const double value : part) {
                bins[static_cast<std::size_t>(std::min(value, 63.0))] += value <= 64 ? 1 : 0;
            }
            EXPECT_THAT(inspector().histogram(field, cells, {0, 64}).bins,
                        testing::ElementsAreArray(bins));
            const auto profile = inspector().profile(field, {cells.first, 30}, 10);
            ASSERT_EQ(profile.size(), 10U);
            EXPECT_EQ(profile[9].high, std::ranges::max(part.subspan(27, 3)));
        }
    }
}

TEST_P(Inspect, MismatchesAreCountedAndFoundInOrder) {
    const Matrix expected =
        makeSample(Pattern::Counting, Shape::stack(4, 100, 301), ElementType::Float64);
    Matrix actual = makeSample(Pattern::Counting, expected.shape(), ElementType::Float32);
    actual.elements<float>()[99] += 0.5;    // of 100
    actual.elements<float>()[70'000] -= 8;  // of 70,001
    actual.elements<float>()[120'399] += 8; // the last
    const Operand a = upload(actual, Layout::Jagged);
    const Operand b = upload(expected, Layout::Flat);
    const FlawTally all = mismatches(a, b, {.from = 70'001});
    EXPECT_THAT((std::array{all.count, all.first, all.next, all.worst}),
                ElementsAre(3, 99, 120'399, 70'000));
    EXPECT_EQ(mismatches(a, b, {{.absolute = 0.5}}).first, 70'000U);
    EXPECT_EQ(mismatches(a, b, {{.relative = 1e-3}}).worst, 99U);
    EXPECT_EQ(mismatches(a, b, {{.absolute = 1, .relative = 1e-4}}).count, 0U);
}

TEST_P(Inspect, NansMatchOnlyNansAndNoToleranceExcusesThem) {
    const Operand a =
        upload<double>(ElementType::Float64, {NAN, HUGE_VAL, -0.0, 1e300, NAN, HUGE_VAL, 1});
    const Operand b =
        upload<float>(ElementType::Float32, {NAN, INFINITY, 0, 1, 1, -INFINITY, INFINITY});
    const FlawTally found = mismatches(a, b, {{1e308, 1}});
    EXPECT_THAT((std::array{found.count, found.first}), ElementsAre(3, 4));
    EXPECT_EQ(mismatches(a, b).worst, 4U);
    EXPECT_EQ(inspector().flaws({a}, {0, 7}, {.from = 2}).next, 4U);
    EXPECT_EQ(inspector().range({a}, {0, 7}).high, 1e300);
}

TEST_P(Inspect, DifferentTypesAreEqualOnlyIfTheirValuesAre) {
    constexpr std::int64_t big = std::int64_t{1} << 53;
    const Operand integers =
        upload<std::int64_t>(ElementType::Int64, {big, big + 1, INT64_MIN, INT64_MAX, -1});
    const FlawTally fromDoubles = mismatches(
        integers, upload<double>(ElementType::Float64, {0x1p53, 0x1p53, -0x1p63, 0x1p63, -1}));
    EXPECT_THAT((std::array{fromDoubles.count, fromDoubles.first}), ElementsAre(2, 1));
    EXPECT_EQ(fromDoubles.worstSize, 1);
    EXPECT_EQ(mismatches(integers,
                         upload<std::uint64_t>(ElementType::UInt64,
                                               {big, big + 1, 1ULL << 63, INT64_MAX, UINT64_MAX}))
                  .count,
              2U);
    const Operand tenth = upload<double>(ElementType::Float64, {0.1});
    EXPECT_EQ(mismatches(tenth, upload<float>(ElementType::Float32, {0.1F})).count, 1U);
    EXPECT_EQ(
        mismatches(tenth, upload<Complex<double>>(ElementType::Complex128, {{0.1, 1e-200}})).count,
        1U);
}

RUN_ON_EACH_DEVICE(Paint);
RUN_ON_EACH_DEVICE(Inspect);

} // namespace
} // namespace strideview::test
