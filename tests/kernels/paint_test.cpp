#include "core/layout/device_matrix.h"
#include "core/layout/host_matrix.h"
#include "core/matrix/sample.h"
#include "tests/support/matrices.h"
#include "tests/support/on_each_device.h"

#include <gmock/gmock.h>

namespace strideview::test {
namespace {

using testing::ElementsAre;

std::vector<Rgba> paintOn(Device& device, Launcher& launcher, const Matrix& matrix, Layout layout,
                          const Viewport& viewport) {
    Runtime runtime(device);
    DeviceMatrix onDevice(runtime, {layout, matrix.shape(), matrix.type()});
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

RUN_ON_EACH_DEVICE(Paint);

} // namespace
} // namespace strideview::test
