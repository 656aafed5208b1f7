// What the CUDA runtime does with layered and 2-D arrays. Measured with CUDA 13.0 on an H100.

#include "core/layout/matrix_view.h"
#include "tests/support/on_each_device.h"

#include <numeric>

namespace strideview::test {
namespace {

using enum Status;
using enum CopyKind;

class ArrayContract : public OnEachDevice {
protected:
    void TearDown() override {
        for (void* array : m_arrays) {
            EXPECT_EQ(device().freeArray(array), Success);
        }
    }

    /// What the call answered, which the device must also have kept as its last error.
    Status answer(Status status) {
        EXPECT_EQ(device().getLastError(), status);
        return status;
    }

    Status allocate(std::size_t texelBytes, TexelExtent extent) {
        void* made = nullptr;
        const Status status = answer(device().mallocLayeredArray(&made, texelBytes, extent));
        if (status == Success) {
            m_arrays.push_back(made);
        }
        return status;
    }

    Status allocateImage(std::size_t texelBytes, std::size_t columns, std::size_t rows) {
        void* made = nullptr;
        const Status status = answer(device().mallocArray(&made, texelBytes, columns, rows));
        if (status == Success) {
            m_arrays.push_back(made);
        }
        return status;
    }

    [[nodiscard]] void* array() const { return m_arrays.back(); }

private:
    std::vector<void*> m_arrays;
};

TEST_P(ArrayContract, SizesHaveLimits) {
    for (const std::size_t bytes : {1, 2, 4, 8, 16}) {
        EXPECT_EQ(allocate(bytes, {3, 2, maxArrayLayers}), Success) << bytes;
    }
    EXPECT_EQ(allocate(1, {maxArraySide, 1, 1}), Success);
    EXPECT_EQ(allocate(1, {1, maxArraySide, 1}), Success);
    EXPECT_EQ(allocate(4, {3, 2, maxArrayLayers + 1}), InvalidValue);
    EXPECT_EQ(allocate(1, {maxArraySide + 1, 1, 1}), InvalidValue);
    EXPECT_EQ(allocate(1, {1, maxArraySide + 1, 1}), InvalidValue);
    EXPECT_EQ(allocate(4, {3, 2, 0}), InvalidValue);
    EXPECT_EQ(allocate(3, {3, 2, 2}), InvalidChannelDescriptor);
    EXPECT_EQ(allocate(12, {3, 2, 2}), InvalidChannelDescriptor);
    EXPECT_EQ(allocate(16, {maxArraySide, maxArraySide, maxArrayLayers}), MemoryAllocation);
    EXPECT_EQ(answer(device().freeArray(nullptr)), Success);
}

TEST_P(ArrayContract, CopiesCountInTexelsAndStayInside) {
    constexpr std::size_t columns = 3000;
    ASSERT_EQ(allocate(4, {columns, 2, 3}), Success);
    std::vector<std::uint32_t> all(columns * 2 * 3);
    std::iota(all.begin(), all.end(), 0);
    const PitchedPointer host{all.data(), 4 * columns, 4 * columns, 2};
    Device& d = device();
    ASSERT_EQ(answer(d.memcpyToArray(array(), {}, host, {columns, 2, 3}, HostToDevice)), Success);
    std::array<std::uint32_t, 4> part{};
    EXPECT_EQ(answer(d.memcpyFromArray({part.data(), 8, 8, 1}, array(), {2500, 1, 1}, {2, 1, 2},
                                       DeviceToHost)),
              Success);
    EXPECT_EQ(part, (std::array<std::uint32_t, 4>{11500, 11501, 17500, 17501}));

    EXPECT_EQ(answer(d.memcpyToArray(array(), {1}, host, {columns}, HostToDevice)), InvalidValue);
    EXPECT_EQ(answer(d.memcpyToArray(array(), {0, 1}, host, {1, 2}, HostToDevice)), InvalidValue);
    EXPECT_EQ(answer(d.memcpyFromArray(host, array(), {0, 0, 3}, {1}, DeviceToHost)), InvalidValue);
    EXPECT_EQ(answer(d.memcpyToArray(array(), {}, {all.data(), 8, 8, 2}, {3, 2}, HostToDevice)),
              InvalidValue);
    EXPECT_EQ(answer(d.memcpyToArray(array(), {}, host, {1}, DeviceToHost)), InvalidValue);
    EXPECT_EQ(answer(d.memcpyFromArray(host, array(), {}, {1}, HostToDevice)), InvalidValue);
}

TEST_P(ArrayContract, LayersMustFitTheSlicesOfLinearMemory) {
    ASSERT_EQ(allocate(4, {2, 3, 2}), Success);
    std::array<std::uint32_t, 12> texels{};
    const PitchedPointer twoRowsHigh{texels.data(), 8, 8, 2};
    Device& d = device();
    EXPECT_EQ(answer(d.memcpyToArray(array(), {}, twoRowsHigh, {2, 3, 2}, HostToDevice)),
              InvalidPitchValue);
    EXPECT_EQ(answer(d.memcpyFromArray(twoRowsHigh, array(), {}, {2, 3, 2}, DeviceToHost)),
              InvalidPitchValue);
}

TEST_P(ArrayContract, AKernelReadsThroughATextureObjectAndCannotWriteThroughOne) {
    ASSERT_EQ(allocate(4, {2, 1, 2}), Success);
    // A signalling NaN, a subnormal, -0 and 1, as floats.
    std::array<std::uint32_t, 4> sent{0x7f80'0001, 1, 0x8000'0000, 0x3f80'0000};
    Device& d = device();
    ASSERT_EQ(d.memcpyToArray(array(), {}, {sent.data(), 8, 8, 1}, {2, 1, 2}, HostToDevice),
              Success);
    void* table = nullptr;
    void* result = nullptr;
    ASSERT_EQ(d.mallocHost(&table, sizeof(TextureObject)), Success);
    ASSERT_EQ(d.mallocHost(&result, sizeof sent), Success);
    auto* texture = static_cast<TextureObject*>(table);
    ASSERT_EQ(d.createTextureObject(texture, array()), Success);
    EXPECT_NE(*texture, 0U);

    const MatrixView in{Addressing::TextureTable, table, 8, 2, 1, 2};
    const MatrixView out{Addressing::Strided, result, 8, 2, 1, 2};
    EXPECT_EQ(launcher().launch(Kernel::Copy, ElementType::Float32, in, out, nullptr), Success);
    EXPECT_EQ(d.synchronize(), Success);
    EXPECT_TRUE(std::equal(sent.begin(), sent.end(), static_cast<std::uint32_t*>(result)));
    EXPECT_EQ(launcher().launch(Kernel::Copy, ElementType::Float32, out, in, nullptr),
              InvalidValue);
    EXPECT_EQ(d.destroyTextureObject(*texture), Success);
    EXPECT_EQ(d.freeHost(table), Success);
    EXPECT_EQ(d.freeHost(result), Success);
}

TEST_P(ArrayContract, AnImageHasLimitsOfItsOwn) {
    EXPECT_EQ(allocateImage(1, maxImageColumns, 1), Success);
    EXPECT_EQ(allocateImage(16, 1, maxImageRows), Success);
    EXPECT_EQ(allocateImage(1, maxImageColumns + 1, 1), InvalidValue);
    EXPECT_EQ(allocateImage(1, 1, maxImageRows + 1), InvalidValue);
    EXPECT_EQ(allocateImage(4, 0, 2), InvalidValue);
    EXPECT_EQ(allocateImage(3, 3, 2), InvalidChannelDescriptor);
}

TEST_P(ArrayContract, ACopyToAnImageCountsInBytes) {
    ASSERT_EQ(allocateImage(4, 2, 2), Success);
    std::array<std::uint32_t, 9> sent{1, 2, 3, 4, 5, 6, 7, 8, 9};
    const auto send = [&](std::size_t pitch, std::size_t width, std::size_t rows, CopyKind kind) {
        return answer(device().memcpy2DToArray(array(), sent.data(), pitch, width, rows, kind));
    };
    ASSERT_EQ(send(12, 8, 2, HostToDevice), Success);
    std::array<std::uint32_t, 4> back{};
    EXPECT_EQ(device().memcpyFromArray({back.data(), 8, 8, 2}, array(), {}, {2, 2}, DeviceToHost),
              Success);
    EXPECT_EQ(back, (std::array<std::uint32_t, 4>{1, 2, 4, 5}));

    EXPECT_EQ(send(12, 12, 2, HostToDevice), InvalidValue);
    EXPECT_EQ(send(12, 8, 3, HostToDevice), InvalidValue);
    EXPECT_EQ(send(12, 6, 2, HostToDevice), Success) << "a row may end inside a texel";
    EXPECT_EQ(send(4, 8, 2, HostToDevice), InvalidPitchValue);
    EXPECT_EQ(send(12, 8, 2, DeviceToHost), InvalidMemcpyDirection);
    EXPECT_EQ(send(12, 8, 2, HostToHost), InvalidMemcpyDirection);
}

RUN_ON_EACH_DEVICE(ArrayContract);

} // namespace
} // namespace strideview::test
