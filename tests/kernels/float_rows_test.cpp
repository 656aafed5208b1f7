// The GPU reduces and paints rows of float32 with kernels of their own. These tests hold them to
// the bits that the general arithmetic gives on the host.

#include "core/layout/device_matrix.h"
#include "core/layout/host_matrix.h"
#include "kernels/inspect/bin_edges.h"
#include "kernels/inspect/inspector.h"
#include "tests/support/on_each_device.h"

#include <bit>
#include <cfloat>
#include <gmock/gmock.h>
#include <random>

namespace strideview::test {
namespace {

constexpr std::array awkwardScales{
    Scale{0, 1},          Scale{-3.3, 7.1},      Scale{0.1, 0.1},      Scale{0, 0},
    Scale{2, 1},          Scale{1, 1.000001},    Scale{-1e-44, 1e-43}, Scale{-FLT_MAX, FLT_MAX},
    Scale{-1e300, 1e300}, Scale{1e-9, 5, 1e-10}, Scale{-2, 1e6, 1e-4}};

/// Special values, and the floats on both sides of each edge of each of the scales.
std::vector<float> awkwardFloats() {
    std::vector<float> floats{0, -0.0F, NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, FLT_TRUE_MIN};
    for (const Scale& scale : awkwardScales) {
        for (int bin = 0; bin <= HistogramTally::binCount; ++bin) {
            const double edge = scale.valueAt(static_cast<double>(bin) / HistogramTally::binCount);
            const auto near = static_cast<float>(std::clamp<double>(edge, -FLT_MAX, FLT_MAX));
            floats.insert(floats.end(),
                          {std::nextafter(near, -INFINITY), near, std::nextafter(near, INFINITY)});
        }
    }
    return floats;
}

/// One cell in `rarity` is awkward, and the others lie between -1 and 2.
Matrix withAwkwardCells(Matrix matrix, unsigned rarity) {
    const std::vector<float> awkward = awkwardFloats();
    std::mt19937 random(static_cast<unsigned>(matrix.bytes().size()));
    std::uniform_real_distribution<float> ordinary(-1, 2);
    for (float& cell : matrix.elements<float>()) {
        cell = random() % rarity == 0 ? awkward[random() % awkward.size()] : ordinary(random);
    }
    return matrix;
}

/// Flat rows of an odd length start at every alignment, and the longest take several rounds.
std::vector<std::pair<Matrix, Layout>> awkwardMatrices(unsigned rarity) {
    const auto of = [rarity](const Shape& shape) {
        return withAwkwardCells(Matrix(shape, ElementType::Float32), rarity);
    };
    std::vector<std::pair<Matrix, Layout>> matrices;
    matrices.emplace_back(of(Shape::matrix(61, 257)), Layout::Flat);
    matrices.emplace_back(of(Shape::matrix(5, 9001)), Layout::Pitched);
    matrices.emplace_back(of(Shape::matrix(23, 1026)), Layout::Jagged);
    matrices.emplace_back(of(Shape::stack(3, 17, 515)), Layout::Stacked);
    matrices.emplace_back(
        withAwkwardCells(Matrix::ragged({3, 0, 5001, 1, 258, 6}, ElementType::Float32), rarity),
        Layout::JaggedSlab);
    return matrices;
}

std::array<std::uint64_t, 4> bitsOfRange(const RangeTally& range) {
    return {std::bit_cast<std::uint64_t>(range.low), std::bit_cast<std::uint64_t>(range.high),
            std::bit_cast<std::uint64_t>(range.least), range.nonFinite};
}

TEST(BinEdges, PutEveryFloatWhereTheHistogramDoes) {
    const std::vector<float> floats = awkwardFloats();
    for (const Scale& scale : awkwardScales) {
        const BinEdges edges = BinEdges::of(scale);
        for (const float number : floats) {
            int expected = -1;
            HistogramTally::sort(scale, number, [&expected](int bin) { expected = bin; });
            ASSERT_EQ(edges.covers(number) ? edges.binOf(number, edges.guess(number)) : -1,
                      expected)
                << number << " from " << scale.low << " to " << scale.high;
        }
    }
}

class FloatRows : public OnEachDevice {};

TEST_P(FloatRows, RangesAndHistogramsHaveTheBitsOfOnePassOnTheHost) {
    Runtime runtime(device());
    Inspector inspector(runtime);
    for (const auto& [matrix, layout] : awkwardMatrices(2)) {
        DeviceMatrix onDevice(runtime, placementOf(layout, matrix));
        onDevice.upload(viewOf(matrix));
        const CellField field{{onDevice.view(), matrix.type()}};
        const CellField onHost{{viewOf(matrix), matrix.type()}};
        const MatrixView& view = field.matrix.view;
        const std::size_t all = view.slices * view.rows * view.columns;
        for (const CellRun cells : {CellRun{0, all}, {1, all - 3}, {255, 2}, {7, 0}}) {
            const Reduction<RangeTally> range{onHost, {}, cells.first, cells.count, 1};
            EXPECT_EQ(bitsOfRange(inspector.range(field, cells)),
                      bitsOfRange(range.tally(0, 0, 1, DirectReach{})))
                << nameOf(layout) << " from " << cells.first;
            for (const Scale& scale : awkwardScales) {
                const Reduction<HistogramTally> bins{onHost, scale, cells.first, cells.count, 1};
                EXPECT_THAT(inspector.histogram(field, cells, scale).bins,
                            testing::ElementsAreArray(bins.tally(0, 0, 1, DirectReach{}).bins))
                    << nameOf(layout) << " from " << scale.low << " to " << scale.high;
            }
        }
    }
}

TEST_P(FloatRows, AHistogramOfManySharesCountsEachCellOnce) {
    Runtime runtime(device());
    Matrix matrix(Shape::matrix(4200, 4099), ElementType::Float32);
    matrix.elements<float>().back() = 1;
    DeviceMatrix onDevice(runtime, placementOf(Layout::Flat, matrix));
    onDevice.upload(viewOf(matrix));
    const std::size_t cells = matrix.shape().elements();
    const HistogramTally tally =
        Inspector(runtime).histogram({{onDevice.view(), matrix.type()}}, {0, cells}, {0, 1});
    EXPECT_EQ(tally.bins[0], cells - 1);
    EXPECT_EQ(tally.bins[HistogramTally::binCount - 1], 1U);
}

TEST_P(FloatRows, ARangeEndsAtPlainZeroWhicheverZeroComesFirst) {
    Runtime runtime(device());
    Matrix matrix(Shape::vector(600), ElementType::Float32);
    matrix.elements<float>()[0] = -0.0F;
    DeviceMatrix onDevice(runtime, placementOf(Layout::Flat, matrix));
    onDevice.upload(viewOf(matrix));
    EXPECT_EQ(bitsOfRange(Inspector(runtime).range({{onDevice.view(), matrix.type()}}, {0, 600})),
              bitsOfRange({.low = 0, .high = 0}));
}

TEST_P(FloatRows, PixelsAreThoseOfTheGeneralArithmeticAtEveryZoom) {
    Runtime runtime(device());
    Viewport viewport{.width = 70, .height = 19, .left = -1.5, .top = -0.25, .low = -1, .high = 2};
    std::vector<Rgba> pixels(static_cast<std::size_t>(viewport.width) * viewport.height);
    const Buffer target = runtime.allocate(
        Allocator::Linear, {"pixels", ElementType::UInt32, Shape::vector(pixels.size())});
    for (const auto& [matrix, layout] : awkwardMatrices(40)) {
        DeviceMatrix onDevice(runtime, placementOf(layout, matrix));
        onDevice.upload(viewOf(matrix));
        const MatrixView view = viewOf(matrix);
        viewport.slice = view.slices - 1;
        for (const double cellsPerPixel : {0.3, 1.0, 7.6, 8.0, 17.2, 300.0}) {
            viewport.cellsPerPixel = cellsPerPixel;
            runtime.finishLaunch({"paint"},
                                 launcher().paint(matrix.type(), onDevice.view(), viewport,
                                                  static_cast<Rgba*>(target.pointer())));
            runtime.copy(pixels.data(), target.pointer(), pixels.size() * sizeof(Rgba),
                         CopyKind::DeviceToHost);
            std::vector<Rgba> expected;
            for (int y = 0; y < viewport.height; ++y) {
                for (int x = 0; x < viewport.width; ++x) {
                    expected.push_back(
                        paintCells(Operand{view, matrix.type()}, viewport,
                                   cellsOfPixel(y, viewport.top, cellsPerPixel, view.rows),
                                   cellsOfPixel(x, viewport.left, cellsPerPixel, view.columns),
                                   DirectReach{}));
                }
            }
            EXPECT_EQ(pixels, expected) << nameOf(layout) << " at " << cellsPerPixel;
        }
    }
}

RUN_ON_EACH_DEVICE(FloatRows);

} // namespace
} // namespace strideview::test
