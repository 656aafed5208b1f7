#include "core/runtime/check/memory_map.h"
#include "core/runtime/check/report.h"

#include <gtest/gtest.h>

namespace strideview::runtime {
namespace {

TrackedAllocation heapBlock(Address address, std::size_t bytes) {
    return {.address = address, .bytes = bytes, .padBytes = 64};
}

TEST(MemoryMap, AnAccessBelongsToTheBlockThatItIndexesFrom) {
    MemoryMap memory;
    TrackedAllocation& first = memory.add(heapBlock(1000, 40));
    TrackedAllocation& second = memory.add(heapBlock(1200, 40));
    EXPECT_EQ(memory.meantBy(1210, 1000), &first);
    EXPECT_EQ(memory.meantBy(1210, 1196), &second) << "a pointer to before an array";
    EXPECT_EQ(memory.meantBy(1036, 1040), &first) << "end[-1]";
    EXPECT_EQ(memory.meantBy(1190, 1190), &second);
    EXPECT_EQ(memory.meantBy(1120, 1120), nullptr);
}

TEST(MemoryMap, AFreedBlockIsRecognisedUntilItsAddressIsUsedAgain) {
    MemoryMap memory;
    TrackedAllocation& allocation = memory.add(heapBlock(1000, 40));
    memory.retire(allocation, {"a.cu", 7});
    EXPECT_EQ(memory.liveAt(1010), nullptr);
    EXPECT_EQ(memory.holding(1010)->lines.freed.line, 7U);
    memory.add(heapBlock(990, 20));
    EXPECT_EQ(memory.allocations().size(), 1U);
    EXPECT_EQ(memory.holding(1020), nullptr);
}

TEST(MemoryMap, WritesMakeOneRangeAndTheBlockIsListedOnce) {
    MemoryMap memory;
    TrackedAllocation& allocation = memory.add(heapBlock(1000, 40));
    allocation.dirty.end = 0;
    memory.noteWrite(allocation, 20, 4);
    memory.noteWrite(allocation, 8, 4);
    EXPECT_EQ(memory.takeDirty(), std::vector{&allocation});
    EXPECT_EQ(std::pair(allocation.dirty.begin, allocation.dirty.end),
              std::pair(std::size_t{8}, std::size_t{24}));
}

TEST(Report, ElementsAreNamedAsTheProgramIndexesThem) {
    const DataType number{TypeKind::Scalar, "float", 4};
    const DataType row{.kind = TypeKind::Array, .name = "float[3]", .bytes = 12, .target = &number};
    TrackedAllocation allocation{.bytes = 60, .name = "a", .data = {.type = &row}};
    EXPECT_EQ(elementName(allocation, 28), "a[2][1]");
    allocation.data.type = &number;
    EXPECT_EQ(elementName(allocation, -4), "a[-1]");
    allocation.rows.pitchBytes = 512;
    EXPECT_EQ(elementName(allocation, 1032), "a[2][2]");
}

} // namespace
} // namespace strideview::runtime
