// What a trace holds of the host's own stores: their lines, and the first values of an allocation.

#include "tests/support/programs.h"

#include <cstring>
#include <fmt/format.h>

namespace strideview::test {
namespace {

using testing::ElementsAre;

BlockId arrayNamed(const Trace& trace, std::string_view name) {
    for (std::size_t index = 0; index < trace.blockCount(); ++index) {
        const Block& block = trace.block(static_cast<BlockId>(index));
        if (block.name == name && block.shape.rank != 0) {
            return static_cast<BlockId>(index);
        }
    }
    throw Error(fmt::format("no array is called {}", name));
}

/// "line 3: 0 to 8, before line 5" for each range of bytes, which a write of its step must cover.
std::vector<std::string> storesInto(const Trace& trace, std::string_view name) {
    const BlockId id = arrayNamed(trace, name);
    std::vector<std::string> lines;
    for (std::size_t index = 0; index < trace.stepCount(); ++index) {
        const Step step = trace.step(index);
        for (const HostStore& store : step.hostStores) {
            if (store.block != id) {
                continue;
            }
            EXPECT_TRUE(std::ranges::any_of(step.writes, [&](const Write& write) {
                return write.region.block == id && write.beforeCall &&
                       write.region.offset <= store.offset &&
                       write.region.endOffset() >= store.offset + store.bytes;
            }));
            EXPECT_EQ(store.place.file, "test.cu");
            lines.push_back(fmt::format("line {}: {} to {}, before line {}", store.place.line,
                                        store.offset, store.offset + store.bytes,
                                        step.place ? step.place->line : 0));
        }
    }
    return lines;
}

TEST(HostStores, EachStepListsTheLinesThatHaveStoredSinceTheOneBefore) {
    ProgramRequest request = requestFor(R"(#include <algorithm>
        #include <vector>
        struct Pair { int first, second; };
        int main() {
            std::vector<int> v(8);
            for (int i = 2; i < 6; ++i) v[i] = i;
            int local[4] = {1, 2, 3, 4};
            Pair pairs[3], one{5, 6};
            pairs[1] = one;
            cudaDeviceSynchronize();
            for (int round = 0; round < 2; ++round) {
                for (int i = 0; i < 2; ++i) v[round * 2 + i] = 1;
                cudaDeviceSynchronize();
            }
            std::fill(v.begin(), v.begin() + 2, 7);
            std::fill(v.begin() + 6, v.end(), 8);
            memcpy(&v[3], local, 8);
            memset(local + 1, 0, 4);
            scanf("%d", &local[3]);
            cudaDeviceSynchronize();
        })");
    request.input = "9";
    const ProgramResult result = runProgram(request);
    expectQuiet(result);
    const Trace& trace = *result.trace;
    EXPECT_THAT(storesInto(trace, "v"),
                ElementsAre("line 5: 0 to 32, before line 10", "line 6: 8 to 24, before line 10",
                            "line 12: 0 to 8, before line 13", "line 12: 8 to 16, before line 13",
                            "line 15: 0 to 8, before line 20", "line 16: 24 to 32, before line 20",
                            "line 17: 12 to 20, before line 20"));
    EXPECT_THAT(storesInto(trace, "local"),
                ElementsAre("line 7: 0 to 16, before line 10", "line 18: 4 to 8, before line 20",
                            "line 19: 12 to 13, before line 20"));
    EXPECT_THAT(storesInto(trace, "pairs"), ElementsAre("line 9: 8 to 16, before line 10"));
}

TEST(HostStores, AWalkDownTheColumnsOfJaggedRowsLeavesOneRangeInEach) {
    const ProgramResult result = runProgram(requestFor(R"(int main() {
            int* rows[3];
            for (int r = 0; r < 3; ++r) rows[r] = new int[100];
            for (int c = 1; c < 100; ++c) for (int r = 0; r < 3; ++r) rows[r][c] = c;
            cudaDeviceSynchronize();
        })"));
    for (const char* row : {"rows[0]", "rows[1]", "rows[2]"}) {
        EXPECT_THAT(storesInto(*result.trace, row), ElementsAre("line 4: 4 to 400, before line 5"));
    }
}

TEST(HostStores, AnAllocationThatIsMadeWithValuesHasThemAtItsOwnStep) {
    const ProgramResult result = runProgram(requestFor(R"(#include <vector>
        struct Plain { float x, y; };
        struct Preset { float x = 3; };
        int main(int count, char**) {
            const int n = 3 + count;
            float* round = new float[n](); round[0] = 9;
            float* curly = new float[n]{}; curly[0] = 9;
            float* listed = new float[2]{4, 4}; listed[0] = 9;
            float* one = new float(); *one = 9;
            Plain* plain = new Plain[n](); plain[0].x = 9;
            Preset* preset = new Preset[n]; preset[0].x = 9;
            float* cleared = (float*)calloc(n, 4); cleared[0] = 9;
            std::vector<float> zeros(n); zeros[0] = 9;
            std::vector<float> large(20001, 2); large[20000] = 9;
            float* bare = new float[n]; for (int i = 0; i < n; ++i) bare[i] = 9;
            cudaDeviceSynchronize();
        })"));
    const Trace& trace = *result.trace;
    const auto firstContents = [&trace](std::string_view name) {
        const BlockId id = arrayNamed(trace, name);
        const Block& block = trace.block(id);
        return trace.read(id, 0, block.allocation.bytes, {block.allocatedAt});
    };
    for (const auto& [name, value] : {std::pair("round", 0.F),
                                      {"curly", 0.F},
                                      {"listed", 4.F},
                                      {"one", 0.F},
                                      {"plain", 0.F},
                                      {"preset", 3.F},
                                      {"cleared", 0.F},
                                      {"zeros", 0.F},
                                      {"large", 2.F}}) {
        const Contents contents = firstContents(name);
        ASSERT_TRUE(contents.all(ByteState::Recorded)) << name;
        std::vector<float> values(contents.bytes.size() / sizeof(float));
        std::memcpy(values.data(), contents.bytes.data(), contents.bytes.size());
        EXPECT_THAT(values, testing::Each(value)) << name;
    }
    EXPECT_TRUE(firstContents("bare").all(ByteState::NeverWritten));
}

} // namespace
} // namespace strideview::test
