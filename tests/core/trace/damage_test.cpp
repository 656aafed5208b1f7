#include "tests/support/traces.h"

#include <gmock/gmock.h>

namespace strideview::test {
namespace {

using testing::HasSubstr;

class DamagedTrace : public testing::Test {
protected:
    DamagedTrace() {
        for (std::size_t index = 0; index < 3; ++index) {
            Step step;
            step.allocations = {{Side::Host, 64 * (index + 1), 8}};
            step.writes = {m_builder.write({static_cast<BlockId>(index), 0, 8},
                                           std::as_bytes(std::span(&index, 1)))};
            m_builder.writer().addStep(step);
            m_stepEnds.push_back(m_builder.bytes().size());
        }
    }

    TraceBuilder& builder() { return m_builder; }
    std::string finished() {
        m_builder.writer().finish();
        return m_builder.bytes();
    }
    std::string refusalOf(const std::string& bytes) {
        return refusal([&] { return m_builder.open(bytes); });
    }
    [[nodiscard]] std::size_t stepsWithin(std::size_t size) const {
        return std::ranges::upper_bound(m_stepEnds, size) - m_stepEnds.begin();
    }

private:
    TraceBuilder m_builder;
    std::vector<std::size_t> m_stepEnds;
};

TEST_F(DamagedTrace, CutAnywhereOpensUpToItsLastWholeStep) {
    const std::string whole = finished();
    EXPECT_FALSE(builder().open()->cutShort());
    for (std::size_t size = 0; size < whole.size(); ++size) {
        if (stepsWithin(size) == 0) {
            ASSERT_THAT(refusalOf(whole.substr(0, size)),
                        testing::ContainsRegex("empty|damaged|cut off"));
        } else {
            const auto trace = builder().open(whole.substr(0, size));
            ASSERT_TRUE(trace->cutShort());
            ASSERT_EQ(trace->stepCount(), stepsWithin(size));
        }
    }
}

TEST_F(DamagedTrace, AnyChangedByteIsNoticed) {
    const std::string whole = finished();
    for (std::size_t index = 0; index < whole.size(); ++index) {
        std::string changed = whole;
        changed[index] ^= 0x10;
        ASSERT_THAT(refusalOf(changed), testing::ContainsRegex("damaged|format version")) << index;
    }
    EXPECT_THAT(refusalOf(whole + "x"), HasSubstr("after its end"));
}

TEST_F(DamagedTrace, ANewerVersionIsRefusedByName) {
    std::string newer = finished();
    newer[8] = 2;
    EXPECT_THAT(refusalOf(newer), HasSubstr("format version 2"));
}

TEST_F(DamagedTrace, BytesLostAfterOpeningShowAsNotRecorded) {
    const Scratch scratch;
    const Trace trace(scratch.write("t.svt", finished()));
    scratch.write("t.svt", "gone");
    EXPECT_TRUE(trace.read(BlockId{}, 0, 8, {2}).all(ByteState::NotRecorded));
    EXPECT_THAT(trace.step(1).note, HasSubstr("has changed"));
}

TEST(InconsistentTrace, IsRefusedThoughItsChecksumsHold) {
    const auto refusalWith = [](const std::function<void(Step&)>& spoil) {
        Step step;
        step.types = {{TypeKind::Scalar, "float", 4, ElementType::Float32}};
        step.allocations = {{Side::Host, 64, 16}};
        step.descriptions = {{BlockId{}, "a", TypeId{}, Shape::vector(4)}};
        spoil(step);
        TraceBuilder builder;
        builder.writer().addStep(step);
        return refusal([&] { return builder.open(); });
    };
    EXPECT_EQ(refusalWith([](Step&) {}), "(not refused)");
    const std::vector<std::function<void(Step&)>> spoilers{
        [](Step& s) { s.types[0].bytes = 2; },
        [](Step& s) { s.types[0].target = TypeId{9}; },
        [](Step& s) { s.allocations[0].bytes = SIZE_MAX; },
        [](Step& s) { s.descriptions[0].shape = Shape::vector(5); },
        [](Step& s) { s.descriptions[0].shape.rank = 9; },
        [](Step& s) { s.descriptions[0].type = TypeId{1}; },
        [](Step& s) { s.descriptions[0].origin = ArrayElement{}; },
        [](Step& s) { s.frees = {BlockId{1}}; },
        [](Step& s) { s.frees = {BlockId{}, BlockId{}}; },
        [](Step& s) { s.writes = {{{BlockId{}, 12, 8}, ByteState::NotRecorded}}; },
        [](Step& s) { s.writes = {{{BlockId{}, 0, 4, 2}, ByteState::NotRecorded}}; },
        [](Step& s) { s.writes = {{{BlockId{}, 0, 8}, ByteState::Recorded, {ChunkId{}}}}; },
        [](Step& s) { s.writes = {{{BlockId{}, 0, 8}}}; },
        [](Step& s) { s.transfer = Transfer{}; }};
    for (const auto& spoil : spoilers) {
        EXPECT_THAT(refusalWith(spoil), HasSubstr("the trace is damaged at byte"));
    }
}

} // namespace
} // namespace strideview::test
