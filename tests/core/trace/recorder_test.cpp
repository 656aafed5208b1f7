#include "core/layout/device_matrix.h"
#include "core/layout/host_matrix.h"
#include "core/trace/narration.h"
#include "core/trace/recorder.h"
#include "tests/support/matrices.h"
#include "tests/support/on_each_device.h"
#include "tests/support/traces.h"

#include <cstring>
#include <gmock/gmock.h>

namespace strideview::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Recording : public OnEachDevice {
protected:
    std::shared_ptr<const Trace> recordUpload(const Matrix& matrix, Layout layout) {
        TraceBuilder builder;
        Recorder recorder(device(), builder.writer());
        Runtime runtime(device(), &recorder);
        {
            const Placement placement{layout, matrix.shape(), matrix.type()};
            const HostMatrix host(runtime, placement, "h_a", {}, &matrix);
            DeviceMatrix onDevice(runtime, placement);
            onDevice.upload(host.view());
        }
        recorder.finish();
        return builder.open();
    }

    static std::vector<std::string> callsOf(const Trace& trace) {
        std::vector<std::string> calls(trace.stepCount());
        for (std::size_t step = 0; step < calls.size(); ++step) {
            calls[step] = callText(trace.step(step));
        }
        return calls;
    }
};

TEST_P(Recording, EveryJaggedCallIsAStepWithItsArguments) {
    const auto trace =
        recordUpload(randomBits(Shape::matrix(2, 3), ElementType::Float32), Layout::Jagged);
    EXPECT_THAT(callsOf(*trace),
                ElementsAre("h_a = malloc(16)", "h_a[0] = malloc(12)", "h_a[1] = malloc(12)",
                            "h_ptrs = malloc(16)", "cudaMalloc(&h_ptrs[0], size 12)",
                            "cudaMalloc(&h_ptrs[1], size 12)", "cudaMalloc(&d_a, size 16)",
                            "cudaMemcpy(d_a, h_ptrs, count 16, HostToDevice)",
                            "cudaMemcpy(h_ptrs[0], h_a[0], count 12, HostToDevice)",
                            "cudaMemcpy(h_ptrs[1], h_a[1], count 12, HostToDevice)",
                            "cudaFree(h_ptrs[0])", "cudaFree(h_ptrs[1])", "cudaFree(d_a)",
                            "free(h_ptrs)", "free(h_a[0])", "free(h_a[1])", "free(h_a)"));

    const BlockId table = blockNamed(*trace, "d_a");
    EXPECT_TRUE(trace->read(table, 0, 16, {6}).all(ByteState::NeverWritten));
    Address second = 0;
    std::memcpy(&second, trace->read(table, 8, 8, {7}).bytes.data(), sizeof second);
    EXPECT_EQ(second, trace->block(blockNamed(*trace, "d_a[1]")).allocation.address);
    EXPECT_THAT(narrate(*trace, trace->step(4)).caption, HasSubstr("never follow it"));
    EXPECT_THAT(narrate(*trace, trace->step(7)).caption, HasSubstr("2 pointers"));
}

TEST_P(Recording, APitchedCopyArrivesRowByRowAndSparesThePadding) {
    const Matrix matrix = randomBits(Shape::matrix(5, 3), ElementType::Float32);
    const auto trace = recordUpload(matrix, Layout::Pitched);
    const Step copy = trace->step(2);
    EXPECT_EQ(callText(copy),
              "cudaMemcpy2D(d_a, dpitch 512, h_a, spitch 12, width 12, height 5, HostToDevice)");
    EXPECT_THAT(narrate(*trace, copy, 2).caption,
                HasSubstr("Row 2 is read 2 × 12 bytes into h_a and lands 2 × 512 bytes into d_a"));
    EXPECT_EQ(trace->rowsOf(2), 5U);

    const BlockId block = blockNamed(*trace, "d_a");
    EXPECT_TRUE(trace->read(block, 1024, 12, {2, 2}).all(ByteState::NeverWritten));
    EXPECT_TRUE(std::ranges::equal(trace->read(block, 1024, 12, {2, 3}).bytes,
                                   matrix.bytes().subspan(24, 12)));
    EXPECT_TRUE(trace->read(block, 12, 500, {2}).all(ByteState::NeverWritten));
}

TEST_P(Recording, LargeContentsAreWholeAndCopiesShareThem) {
    // Many rows to a batch of the read-back, and rows longer than one.
    for (const Shape shape : {Shape::stack(2, 700, 1001), Shape::stack(1, 2, 1'200'001)}) {
        const Matrix matrix = randomBits(shape, ElementType::Float32);
        const auto trace = recordUpload(matrix, Layout::StackedPitched);
        EXPECT_LT(trace->file().size(), matrix.bytes().size() * 11 / 10);
        const BlockId block = blockNamed(*trace, "d_a");
        const std::size_t width = shape.columns * 4;
        for (const std::size_t row : {0UL, shape.totalRows() / 2, shape.totalRows() - 1}) {
            const Contents contents =
                trace->read(block, row * trace->block(block).allocation.pitchBytes, width, {2});
            EXPECT_TRUE(
                std::ranges::equal(contents.bytes, matrix.bytes().subspan(row * width, width)));
        }
    }
}

RUN_ON_EACH_DEVICE(Recording);

} // namespace
} // namespace strideview::test
