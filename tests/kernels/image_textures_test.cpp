#include "core/base/error.h"
#include "core/layout/host_matrix.h"
#include "core/matrix/sample.h"
#include "kernels/images/image_textures.h"
#include "kernels/kernel_run.h"
#include "tests/support/matrices.h"
#include "tests/support/on_each_device.h"

namespace strideview::test {
namespace {

class TexturePerImage : public OnEachDevice {};

TEST_P(TexturePerImage, RotatesToTheBitsOfTheLayeredTexture) {
    using enum ElementType;
    Runtime runtime(device());
    for (const ElementType type : {Float32, Float64, Complex64, Complex128}) {
        for (const Shape& shape : {Shape::stack(5, 19, 45), Shape::stack(3, 1, 7)}) {
            const Matrix stack = makeSample(Pattern::Random, shape, type);
            DeviceMatrix layered(runtime, placementOf(Layout::StackedTexture, stack));
            layered.upload(viewOf(stack));
            KernelRun run(runtime, launcher(), Kernel::Rotate, std::move(layered), {}, false);
            run.setAngle(30);
            run.advance(runtime);

            std::size_t calls = 0;
            DeviceMatrix result(runtime, placementOf(Layout::StackedPitched, stack));
            result.upload(viewOf(randomBits(shape, type)));
            {
                ImageTextures images(device(), shape, type, calls);
                images.upload(viewOf(stack));
                images.rotate(result.view(), KernelArguments::turning(30));
                ASSERT_EQ(device().synchronize(), Status::Success);
            }
            EXPECT_TRUE(identical(result.download(), run.latest().download())) << describe(stack);
            EXPECT_EQ(calls, 6 * shape.slices);
        }
    }
}

RUN_ON_EACH_DEVICE(TexturePerImage);

TEST(ImageTextures, FreeWhatTheyHaveWhenMemoryRunsOut) {
    const Backend backend = Backend::simulated(4096);
    std::size_t calls = 0;
    EXPECT_THROW(ImageTextures(*backend.device, Shape::stack(9, 2, 2), ElementType::Float32, calls),
                 Error);
    EXPECT_EQ(backend.device->freeBytes(), 4096U);
}

} // namespace
} // namespace strideview::test
