#include "core/device/simulated_device.h"

#include <gtest/gtest.h>
#include <set>

namespace strideview::test {
namespace {

char* allocate(SimulatedDevice& device, std::size_t bytes) {
    void* block = nullptr;
    EXPECT_EQ(device.malloc(&block, bytes), Status::Success);
    return static_cast<char*>(block);
}

TEST(SimulatedDevice, GivesTheSameAddressesEveryTime) {
    SimulatedDevice one;
    SimulatedDevice other;
    for (const std::size_t bytes : {12, 12, 5000, 1 << 20, 12}) {
        EXPECT_EQ(static_cast<void*>(allocate(one, bytes)), allocate(other, bytes));
    }
}

TEST(SimulatedDevice, ANearMissReachesNoOtherBlock) {
    SimulatedDevice device;
    for (const std::size_t bytes : {1, 512, 2048, 2049, 65536}) {
        allocate(device, bytes);
        const char* middle = allocate(device, bytes);
        allocate(device, bytes);
        EXPECT_NE(device.reach(middle, bytes), nullptr);
        EXPECT_EQ(device.reach(middle, bytes + 1), nullptr);
        for (const char* miss :
             {middle - 1, middle - bytes, middle + bytes, middle + 2 * bytes - 1}) {
            EXPECT_EQ(device.reach(miss, 1), nullptr) << bytes;
        }
    }
}

TEST(SimulatedDevice, DelaysReuseButDoesReuse) {
    SimulatedDevice device;
    std::set<void*> seen;
    for (std::size_t round = 0; round < 10'000; ++round) {
        void* block = allocate(device, 16);
        ASSERT_TRUE(seen.insert(block).second || round > 4000);
        ASSERT_EQ(device.free(block), Status::Success);
    }
    EXPECT_LT(seen.size(), 5000U);
}

TEST(SimulatedDevice, CountsAlignedBytesAgainstItsCapacity) {
    SimulatedDevice device(1024);
    void* first = allocate(device, 1);
    allocate(device, 1);
    void* third = nullptr;
    EXPECT_EQ(device.malloc(&third, 1), Status::MemoryAllocation);
    device.free(first);
    EXPECT_EQ(device.freeBytes(), 512U);
    std::size_t pitch = 0;
    EXPECT_EQ(device.mallocPitch(&third, &pitch, SIZE_MAX / 2, 8), Status::MemoryAllocation);
}

} // namespace
} // namespace strideview::test
