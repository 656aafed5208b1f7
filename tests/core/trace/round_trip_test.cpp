#include "core/trace/narration.h"
#include "tests/support/matrices.h"
#include "tests/support/property.h"
#include "tests/support/traces.h"

#include <cstring>

namespace strideview::test {
namespace {

/// One block's bytes, kept the plain way.
struct Snapshot {
    std::vector<std::byte> bytes;
    std::vector<ByteState> states;

    void apply(const Write& write, std::span<const std::byte> packed, std::size_t rowsDone) {
        const Region& region = write.region;
        for (std::size_t row = 0; row < std::min(rowsDone, region.rows * region.slices); ++row) {
            const std::size_t start = region.offset + row / region.rows * region.slicePitchBytes +
                                      row % region.rows * region.pitchBytes;
            for (std::size_t column = 0; column < region.widthBytes; ++column) {
                states[start + column] = write.state;
                bytes[start + column] =
                    packed.empty() ? std::byte{} : packed[row * region.widthBytes + column];
            }
        }
    }
};

Region drawRegion(std::size_t widest) {
    Region region{BlockId{}, draw(0, 200), draw(1, widest), draw(1, 4), draw(1, 2)};
    region.pitchBytes = region.widthBytes + draw(0, 9);
    region.slicePitchBytes = region.pitchBytes * (region.rows + draw(0, 1));
    return region;
}

TEST(TraceRoundTrip, MemoryAtAnyMomentIsWhatWasWritten) {
    expectProperty([](unsigned seed) {
        // Either a few writes that span chunks, or enough small ones to fill several groups.
        const bool large = draw(0, 9) == 0;
        const std::size_t widest = large ? 12'000 : 12;
        const std::size_t size = 200 + 10 * (widest + 9);
        const std::size_t steps = draw(1, large ? 4 : 300);
        const Moment moment{draw(0, steps - 1),
                            drawFrom(std::array<std::size_t, 4>{0, 1, 3, Moment::allRows})};

        TraceBuilder builder;
        Snapshot expected{std::vector<std::byte>(size), std::vector<ByteState>(size)};
        std::mt19937 generator(seed);
        for (std::size_t index = 0; index < steps; ++index) {
            Step step;
            if (index == 0) {
                step.allocations.push_back({Side::Device, 0x1000, size});
            }
            const Region region = drawRegion(widest);
            const Matrix bits =
                randomBits(Shape::vector(region.packedBytes()), ElementType::UInt8, generator());
            const auto state = generator() % 4 == 0 ? static_cast<ByteState>(generator() % 3)
                                                    : ByteState::Recorded;
            const auto packed =
                state == ByteState::Recorded ? bits.bytes() : std::span<const std::byte>();
            Write& write = step.writes.emplace_back(builder.write(region, packed));
            write.state = state;
            write.beforeCall = generator() % 8 == 0;
            builder.writer().addStep(step);
            if (index <= moment.step) {
                expected.apply(write, packed,
                               index < moment.step || write.beforeCall ? Moment::allRows
                                                                       : moment.rowsDone);
            }
        }
        builder.writer().finish();

        const auto trace = builder.open();
        const std::size_t offset = draw(0, size - 1);
        for (const auto& [first, count] :
             {std::pair(0UL, size), std::pair(offset, draw(1, size - offset))}) {
            const Contents contents = trace->read(BlockId{}, first, count, moment);
            RC_ASSERT(std::ranges::equal(contents.bytes,
                                         std::span(expected.bytes).subspan(first, count)));
            RC_ASSERT(std::ranges::equal(contents.states,
                                         std::span(expected.states).subspan(first, count)));
        }
    });
}

TEST(TraceRoundTrip, EveryFieldOfAStepSurvives) {
    expectProperty([](const std::string& a, const std::string& b, std::uint32_t line, double low) {
        Step step{CallKind::Copy,
                  a,
                  b,
                  a + b,
                  {{a, b}, {"", a}},
                  Status::IllegalAddress,
                  b + a,
                  draw(1, 1ULL << 40),
                  {},
                  {},
                  {},
                  {},
                  {},
                  {},
                  {},
                  SourcePlace{a, line},
                  b,
                  {}};
        step.types = {{TypeKind::Struct, a, 16, ElementType::UInt8, {}, {{b, 8, TypeId{1}}}},
                      {TypeKind::Pointer, b, 8, ElementType::UInt8, TypeId{0}}};
        step.arrays = {{a, Shape::stack(draw(1, 9), 2, 3), low, 1.5}};
        step.allocations = {{Side::Pinned, draw(1, 1ULL << 47), 4096, 512, true}};
        step.descriptions = {{BlockId{}, b, TypeId{0}, Shape::matrix(2, 2), ArrayElement{{}, 1}}};
        step.writes = {{drawRegion(12), ByteState::NotRecorded, {}, true}};
        step.frees = {BlockId{}};
        step.transfer = {drawRegion(9999), drawRegion(5), CopyKind::DeviceToHost};
        step.findings = {
            {a, Severity::Warning, {b, line}, 3, a, b, a + a, b + b, {line, 1}, {drawRegion(9)}}};
        TraceBuilder builder;
        builder.writer().addStep(step);
        builder.writer().finish();
        const auto trace = builder.open();
        RC_ASSERT(trace->step(0) == step);
        RC_ASSERT(trace->header() == (TraceHeader{"test", "test device", true}));
    });
}

TEST(Trace, FindsTheBlockThatHadAnAddressAtAStep) {
    TraceBuilder builder;
    std::vector<Step> steps(4);
    steps[0].allocations = {{Side::Host, 1000, 100}};
    steps[1].frees = {BlockId{0}};
    steps[2].allocations = {{Side::Host, 1040, 20}};
    steps[3].types = {{TypeKind::Scalar, "int", 4, ElementType::Int32}};
    steps[3].descriptions = {{BlockId{1}, "late", TypeId{}, Shape::vector(5)}};
    for (const Step& step : steps) {
        builder.writer().addStep(step);
    }
    const auto trace = builder.open();
    EXPECT_EQ(trace->blockAt(1050, 1), BlockId{0});
    EXPECT_EQ(trace->blockAt(1050, 2), BlockId{1});
    EXPECT_EQ(trace->blockAt(1070, 2), BlockId{0});
    EXPECT_EQ(trace->blockAt(1100, 2), noBlock);
    EXPECT_EQ(displayName(*trace, BlockId{0}), "an allocation of 100 B");
    EXPECT_EQ(displayName(*trace, BlockId{1}), "late");
}

// Written by: strideview check tests/programs/pairs/checker-board.broken.cu. Never regenerate it.
TEST(Trace, AProgramsTraceOfVersion1OpensWhole) {
    const Trace trace(sampleFile("program1.svt"));
    EXPECT_FALSE(trace.cutShort());
    EXPECT_TRUE(trace.header().sources.at(0).text.starts_with("#include <stdio.h>"));
    ASSERT_EQ(trace.findings().size(), 1U);
    const auto& [step, finding] = trace.findings().front();
    EXPECT_EQ(finding.place, (SourcePlace{"checker-board.broken.cu", 11}));
    EXPECT_EQ(finding.count, 384U);
    EXPECT_EQ(finding.strays, (std::vector{Stray{blockNamed(trace, "dev_canvas"), 1280, 768}}));
    EXPECT_EQ(trace.step(step).launch.value().accesses.size(), 1024U);
    EXPECT_TRUE(trace.step(trace.stepsWithOutput().at(0)).output.starts_with("checksum"));
}

// Written by: strideview run counting.csv --dtype float32 --layout jagged --kernel transpose,
// where counting.csv holds 1 to 15 in 5 rows. Never regenerate it: it stands for users' files.
TEST(Trace, FormatVersion1OpensWhole) {
    const Trace trace(sampleFile("version1.svt"));
    EXPECT_FALSE(trace.cutShort());
    EXPECT_EQ(trace.header().title, "counting.csv · 5 × 3 float32");
    ASSERT_EQ(trace.stepCount(), 55U);
    EXPECT_EQ(callText(trace.step(stepLabelled(trace, "cudaMemcpy d_rows"))),
              "cudaMemcpy(d_rows, h_ptrs, count 40, HostToDevice)");
    const Contents row = trace.read(blockNamed(trace, "h_out[1]"), 0, 20, {trace.keyStep()});
    std::array<float, 5> values{};
    std::memcpy(values.data(), row.bytes.data(), sizeof values);
    EXPECT_EQ(values, (std::array<float, 5>{2, 5, 8, 11, 14}));
}

} // namespace
} // namespace strideview::test
