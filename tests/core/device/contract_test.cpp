// What the CUDA runtime does. The expectations were measured with CUDA 13.0 on an H100.

#include "core/layout/matrix_view.h"
#include "tests/support/on_each_device.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

namespace strideview::test {
namespace {

using enum Status;
using enum CopyKind;

class DeviceContract : public OnEachDevice {
protected:
    void TearDown() override {
        for (void* block : m_blocks) {
            device().free(block);
        }
    }

    char* allocate(std::size_t bytes) {
        void* block = nullptr;
        EXPECT_EQ(device().malloc(&block, bytes), Success);
        return static_cast<char*>(m_blocks.emplace_back(block));
    }

    PitchedPointer allocate3D(Extent extent) {
        PitchedPointer block;
        EXPECT_EQ(device().malloc3D(&block, extent), Success);
        m_blocks.push_back(block.pointer);
        return block;
    }

    char* host() { return m_host.data(); }
    char* otherHost() { return m_host.data() + m_host.size() / 2; }

    /// The call's answer; that it is kept for getLastError() once; and that the device lives on.
    void expectAnswer(const char* what, Status answer, Status expected) {
        SCOPED_TRACE(what);
        EXPECT_EQ(answer, expected);
        EXPECT_EQ(device().getLastError(), expected);
        EXPECT_EQ(device().getLastError(), Success);
        EXPECT_EQ(device().synchronize(), Success);
        allocate(4);
    }

private:
    std::vector<void*> m_blocks;
    std::vector<char> m_host = std::vector<char>(1 << 16);
};

TEST_P(DeviceContract, AllocationsAreAlignedAndApart) {
    std::vector<std::pair<char*, std::size_t>> blocks;
    for (const std::size_t bytes : {12, 12, 12, 512, 513, 12, 4000, 12}) {
        blocks.emplace_back(allocate(bytes), bytes);
        EXPECT_EQ(std::bit_cast<std::uintptr_t>(blocks.back().first) % 512, 0U);
    }
    std::ranges::sort(blocks);
    for (std::size_t index = 1; index < blocks.size(); ++index) {
        EXPECT_LE(blocks[index - 1].first + blocks[index - 1].second, blocks[index].first);
    }
}

TEST_P(DeviceContract, Pitches) {
    const std::vector<std::pair<std::size_t, std::size_t>> pitches{
        {1, 512},    {12, 512},    {16, 512},    {511, 512},   {512, 512},
        {513, 1024}, {1024, 1024}, {4000, 4096}, {4104, 4608}, {65537, 66048}};
    for (const auto& [width, expected] : pitches) {
        for (const std::size_t rows : {1, 7}) {
            void* block = nullptr;
            std::size_t pitch = 0;
            ASSERT_EQ(device().mallocPitch(&block, &pitch, width, rows), Success);
            EXPECT_EQ(pitch, expected) << width;
            EXPECT_EQ(device().free(block), Success);
        }
        const PitchedPointer volume = allocate3D({width, 7, 3});
        EXPECT_EQ(volume.pitchBytes, expected);
        EXPECT_EQ(volume.widthBytes, width);
        EXPECT_EQ(volume.rowsPerSlice, 7U);
    }
}

TEST_P(DeviceContract, EmptyAllocationsGiveNull) {
    void* block = host();
    EXPECT_EQ(device().malloc(&block, 0), Success);
    EXPECT_EQ(block, nullptr);
    block = host();
    std::size_t pitch = 1;
    EXPECT_EQ(device().mallocPitch(&block, &pitch, 0, 4), Success);
    EXPECT_EQ(block, nullptr);
    EXPECT_EQ(pitch, 0U);
}

TEST_P(DeviceContract, ErrorNames) {
    for (const int code : {0, 1, 2, 9, 12, 13, 17, 21, 101, 400, 700, 716, 719}) {
        const auto status = static_cast<Status>(code);
        EXPECT_EQ(device().describe(status).name, textOf(status).name);
        EXPECT_EQ(device().describe(status).description, textOf(status).description);
    }
    EXPECT_EQ(device().describe(InvalidPitchValue).name, "cudaErrorInvalidPitchValue");
}

TEST_P(DeviceContract, CopiesStayWithinOneAllocation) {
    Device& d = device();
    char* small = allocate(40);
    char* first = allocate(512);
    allocate(512);
    expectAnswer("120 into 40", d.memcpy(small, host(), 120, HostToDevice), InvalidValue);
    expectAnswer("41 into 40", d.memcpy(small, host(), 41, HostToDevice), InvalidValue);
    expectAnswer("40 into 40", d.memcpy(small, host(), 40, HostToDevice), Success);
    expectAnswer("into the tail", d.memcpy(small + 36, host(), 4, HostToDevice), Success);
    expectAnswer("over two", d.memcpy(first, host(), 1024, HostToDevice), InvalidValue);
    expectAnswer("120 from 40", d.memcpy(host(), small, 120, DeviceToHost), InvalidValue);
    expectAnswer("memset 120 in 40", d.memset(small, 0, 120), InvalidValue);
    expectAnswer("memset of host memory", d.memset(host(), 0, 40), InvalidValue);
}

TEST_P(DeviceContract, HostBlocksAreNotMeasured) {
    // The 40-byte host block is the start of a larger one, so that the overrun harms nothing here.
    char* block = allocate(120);
    std::memset(host(), 7, 120);
    expectAnswer("120 from a 40-byte block", device().memcpy(block, host(), 120, HostToDevice),
                 Success);
    expectAnswer("120 into one", device().memcpy(otherHost(), block, 120, DeviceToHost), Success);
    EXPECT_EQ(otherHost()[119], 7);
}

TEST_P(DeviceContract, KindsOfCopy) {
    Device& d = device();
    char* one = allocate(40);
    char* two = allocate(40);
    expectAnswer("H2D, host to host", d.memcpy(host(), otherHost(), 40, HostToDevice),
                 InvalidValue);
    expectAnswer("H2D, device to host", d.memcpy(host(), one, 40, HostToDevice), InvalidValue);
    expectAnswer("H2D, device to device", d.memcpy(two, one, 40, HostToDevice), Success);
    expectAnswer("D2H, host to device", d.memcpy(one, host(), 40, DeviceToHost), InvalidValue);
    expectAnswer("D2H, host to host", d.memcpy(host(), otherHost(), 40, DeviceToHost),
                 InvalidValue);
    expectAnswer("D2H, device to device", d.memcpy(two, one, 40, DeviceToHost), Success);
    expectAnswer("D2D, host to device", d.memcpy(one, host(), 40, DeviceToDevice), InvalidValue);
    expectAnswer("D2D, device to host", d.memcpy(host(), one, 40, DeviceToDevice), InvalidValue);
    expectAnswer("H2H, host to device", d.memcpy(one, host(), 40, HostToHost), Success);
    expectAnswer("H2H, device to host", d.memcpy(host(), one, 40, HostToHost), Success);
    expectAnswer("Default", d.memcpy(one, host(), 40, Default), Success);
    expectAnswer("kind 9", d.memcpy(one, host(), 40, static_cast<CopyKind>(9)),
                 InvalidMemcpyDirection);
}

TEST_P(DeviceContract, NullAndFreedEnds) {
    Device& d = device();
    char* block = allocate(40);
    expectAnswer("to null", d.memcpy(nullptr, host(), 40, HostToDevice), InvalidValue);
    expectAnswer("from null", d.memcpy(block, nullptr, 40, HostToDevice), InvalidValue);
    expectAnswer("nothing", d.memcpy(nullptr, nullptr, 0, HostToDevice), Success);
    void* freed = nullptr;
    ASSERT_EQ(d.malloc(&freed, 40), Success);
    ASSERT_EQ(d.free(freed), Success);
    expectAnswer("into freed memory", d.memcpy(freed, host(), 40, HostToDevice), InvalidValue);
}

TEST_P(DeviceContract, PitchedCopies) {
    Device& d = device();
    const PitchedPointer block = allocate3D({12, 5, 1});
    void* to = block.pointer;
    const std::size_t pitch = block.pitchBytes;
    expectAnswer("source pitch 8", d.memcpy2D(to, pitch, host(), 8, 12, 5, HostToDevice),
                 InvalidPitchValue);
    expectAnswer("target pitch 8", d.memcpy2D(to, 8, host(), 12, 12, 5, HostToDevice),
                 InvalidPitchValue);
    expectAnswer("pitch 8, one row", d.memcpy2D(to, pitch, host(), 8, 12, 1, HostToDevice),
                 InvalidValue);
    expectAnswer("written packed", d.memcpy2D(to, 12, host(), 12, 12, 5, HostToDevice), Success);
    expectAnswer("6 rows into 5", d.memcpy2D(to, pitch, host(), 12, 12, 6, HostToDevice),
                 InvalidValue);
    expectAnswer("width 16 into 12", d.memcpy2D(to, pitch, host(), 16, 16, 5, HostToDevice),
                 Success);
    expectAnswer("60 from 40", d.memcpy2D(host(), 12, allocate(40), 12, 12, 5, DeviceToHost),
                 InvalidValue);
    expectAnswer("device pitch on the host",
                 d.memcpy2D(host(), pitch, to, pitch, 12, 5, DeviceToHost), Success);
    expectAnswer("1-D, all of it", d.memcpy(host(), to, pitch * 5, DeviceToHost), Success);

    const PitchedPointer volume = allocate3D({12, 5, 2});
    expectAnswer("too deep", d.memcpy3D(volume, {host(), 12, 12, 5}, {12, 5, 3}, HostToDevice),
                 InvalidValue);
    expectAnswer("3-D pitch 8", d.memcpy3D(volume, {host(), 8, 12, 5}, {12, 5, 2}, HostToDevice),
                 InvalidPitchValue);
}

TEST_P(DeviceContract, RowsMustFitTheHeightOfASlice) {
    Device& d = device();
    // Every one of these copies lies within the allocation, so only the heights are wrong.
    const PitchedPointer volume = allocate3D({12, 4, 3});
    expectAnswer("5 rows into slices of 4",
                 d.memcpy3D(volume, {host(), 12, 12, 5}, {12, 5, 2}, HostToDevice),
                 InvalidPitchValue);
    expectAnswer("5 rows from slices of 4",
                 d.memcpy3D({host(), 12, 12, 5}, volume, {12, 5, 2}, DeviceToHost),
                 InvalidPitchValue);
    expectAnswer("4 rows from host slices of 3",
                 d.memcpy3D(volume, {host(), 12, 12, 3}, {12, 4, 2}, HostToDevice),
                 InvalidPitchValue);
    expectAnswer("3 rows into slices of 4",
                 d.memcpy3D(volume, {host(), 12, 12, 3}, {12, 3, 2}, HostToDevice), Success);
}

TEST_P(DeviceContract, TheHeightOfASingleSliceIsCheckedUnlessItIsZero) {
    Device& d = device();
    const PitchedPointer volume = allocate3D({12, 4, 3});
    expectAnswer("5 rows into one slice of 4",
                 d.memcpy3D(volume, {host(), 12, 12, 5}, {12, 5, 1}, HostToDevice), InvalidValue);
    expectAnswer("4 rows from one host slice of 3",
                 d.memcpy3D(volume, {host(), 12, 12, 3}, {12, 4, 1}, HostToDevice), InvalidValue);
    expectAnswer("4 rows from one host slice without a height",
                 d.memcpy3D(volume, {host(), 12, 12, 0}, {12, 4, 1}, HostToDevice), Success);
}

TEST_P(DeviceContract, PinnedMemoryIsMeasuredOnEitherSideOfACopy) {
    Device& d = device();
    char* large = allocate(120);
    void* pinned = nullptr;
    ASSERT_EQ(d.mallocHost(&pinned, 40), Success);
    expectAnswer("120 from 40", d.memcpy(large, pinned, 120, HostToDevice), InvalidValue);
    expectAnswer("120 into 40", d.memcpy(pinned, large, 120, DeviceToHost), InvalidValue);
    expectAnswer("memset 120 in 40", d.memset(pinned, 0, 120), InvalidValue);
    expectAnswer("40 from 40", d.memcpy(large, pinned, 40, HostToDevice), Success);
    expectAnswer("40 into 40", d.memcpy(pinned, large, 40, DeviceToHost), Success);
    EXPECT_EQ(d.freeHost(pinned), Success);
}

TEST_P(DeviceContract, RowsLandAPitchApartAndPaddingStays) {
    const PitchedPointer volume = allocate3D({3, 2, 2});
    const std::size_t bytes = volume.pitchBytes * 4;
    ASSERT_EQ(device().memset(volume.pointer, 99, bytes), Success);
    std::iota(host(), host() + 12, char{1});
    ASSERT_EQ(device().memcpy3D(volume, {host(), 3, 3, 2}, {3, 2, 2}, HostToDevice), Success);
    ASSERT_EQ(device().memcpy(otherHost(), volume.pointer, bytes, DeviceToHost), Success);
    for (std::size_t byte = 0; byte < bytes; ++byte) {
        const std::size_t column = byte % volume.pitchBytes;
        const std::size_t expected = column < 3 ? byte / volume.pitchBytes * 3 + column + 1 : 99;
        ASSERT_EQ(otherHost()[byte], static_cast<char>(expected)) << byte;
    }
}

TEST_P(DeviceContract, AllocatingAndFreeing) {
    Device& d = device();
    void* block = nullptr;
    expectAnswer("into null", d.malloc(nullptr, 40), InvalidValue);
    expectAnswer("1 PiB", d.malloc(&block, std::size_t{1} << 50), MemoryAllocation);
    expectAnswer("free of null", d.free(nullptr), Success);
    ASSERT_EQ(d.malloc(&block, 40), Success);
    ASSERT_EQ(d.free(block), Success);
    expectAnswer("twice", d.free(block), InvalidValue);
    expectAnswer("interior", d.free(allocate(40) + 4), InvalidValue);
    expectAnswer("host memory", d.free(host()), InvalidValue);
    ASSERT_EQ(d.mallocHost(&block, 40), Success);
    expectAnswer("pinned memory", d.free(block), InvalidValue);
    expectAnswer("freeHost of device memory", d.freeHost(allocate(40)), InvalidValue);
    expectAnswer("freeHost", d.freeHost(block), Success);
}

MatrixView rowAt(void* pointer) {
    return {Addressing::Strided, pointer, 40, 1, 1, 10};
}

TEST_P(DeviceContract, KernelsReachPinnedMemory) {
    char* block = allocate(40);
    void* pinned = nullptr;
    ASSERT_EQ(device().mallocHost(&pinned, 40), Success);
    ASSERT_EQ(device().memset(block, 5, 40), Success);
    EXPECT_EQ(
        launcher().launch(Kernel::Copy, ElementType::Float32, rowAt(block), rowAt(pinned), nullptr),
        Success);
    EXPECT_EQ(device().synchronize(), Success);
    EXPECT_EQ(static_cast<char*>(pinned)[39], 5);
    EXPECT_EQ(device().freeHost(pinned), Success);
}

RUN_ON_EACH_DEVICE(DeviceContract);

/// These end CUDA for the process, or the process itself, so each runs in a fresh one.
class DeviceContractDeathTest : public DeviceContract {
protected:
    DeviceContractDeathTest() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }

    [[noreturn]] void exitAfterKernelWrites(void* target) {
        void* block = allocate(40);
        const std::array answers{launcher().launch(Kernel::Copy, ElementType::Float32, rowAt(block),
                                                   rowAt(target), nullptr),
                                 device().synchronize(), device().getLastError(),
                                 device().malloc(&block, 4)};
        std::_Exit(
            answers == std::array{Success, IllegalAddress, IllegalAddress, IllegalAddress} ? 0 : 1);
    }
};

TEST_P(DeviceContractDeathTest, BadKernelAccessesAreSticky) {
    EXPECT_EXIT(exitAfterKernelWrites(nullptr), testing::ExitedWithCode(0), "");
    EXPECT_EXIT(exitAfterKernelWrites(host()), testing::ExitedWithCode(0), "");
    // Far enough to be past the driver's own blocks.
    EXPECT_EXIT(exitAfterKernelWrites(allocate(40) + (1L << 38)), testing::ExitedWithCode(0), "");
}

TEST_P(DeviceContractDeathTest, TheHostCannotTouchDeviceMemory) {
    EXPECT_DEATH(std::exit(*static_cast<volatile char*>(allocate(40)) * 0), "");
    EXPECT_DEATH(device().malloc(reinterpret_cast<void**>(allocate(40)), 12), "");
    EXPECT_DEATH(std::free(allocate(40)), "");
}

RUN_ON_EACH_DEVICE(DeviceContractDeathTest);

} // namespace
} // namespace strideview::test
