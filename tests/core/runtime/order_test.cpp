#include "core/runtime/check/race_detector.h"
#include "core/runtime/check/stream_order.h"

#include <gtest/gtest.h>

namespace strideview::runtime {
namespace {

class Races : public testing::Test {
protected:
    void SetUp() override {
        m_races->beginLaunch();
        m_races->beginBlock();
    }

    RaceDetector& races() { return *m_races; }

    Stamp by(std::uint32_t thread, AccessMode mode = AccessMode::Plain, std::uint32_t mask = 0xf) {
        m_races->setThread(thread);
        return m_races->stamp(1, mask, mode);
    }

    std::optional<RaceKind> readAfter(Stamp write, Stamp read, bool shared = false) {
        return m_races->mayConflict(write, shared) ? m_races->classify(write, true, read, false)
                                                   : std::nullopt;
    }

private:
    std::unique_ptr<RaceDetector> m_races = std::make_unique<RaceDetector>();
};

TEST_F(Races, ABarrierOrdersOneBlockAndALaunchOrdersAll) {
    const Stamp write = by(0);
    EXPECT_EQ(readAfter(write, by(0)), std::nullopt);
    EXPECT_EQ(readAfter(write, by(1)), RaceKind::Harmful);
    races().barrier();
    EXPECT_EQ(readAfter(write, by(1)), std::nullopt);
    races().beginBlock();
    EXPECT_EQ(readAfter(write, by(0)), RaceKind::Harmful);
    EXPECT_EQ(readAfter(write, by(0), true), std::nullopt)
        << "each block has its own shared memory";
    SetUp();
    EXPECT_EQ(readAfter(write, by(1)), std::nullopt);
}

TEST_F(Races, NeighbouringBytesDoNotClash) {
    const Stamp write = by(0, AccessMode::Plain, 0b0011);
    EXPECT_EQ(readAfter(write, by(1, AccessMode::Plain, 0b0100)), std::nullopt);
    EXPECT_EQ(readAfter(write, by(1, AccessMode::Plain, 0b0010)), RaceKind::Harmful);
}

TEST_F(Races, OrderWithinAWarpIsHandedFromLaneToLane) {
    const Stamp write = by(0);
    races().warpSync(0, 0b011, false);
    EXPECT_EQ(readAfter(write, by(2)), RaceKind::Harmful);
    races().warpSync(0, 0b110, false);
    EXPECT_EQ(readAfter(write, by(2)), std::nullopt);
    races().warpSync(0, ~0U, true);
    EXPECT_EQ(readAfter(write, by(32)), RaceKind::Harmful);
}

TEST_F(Races, AnotherBlockNeedsAFenceAndAnAtomicOnEachSide) {
    const Stamp fenced = by(0);
    races().fence();
    races().signal();
    const Stamp late = by(0);
    races().beginBlock();
    EXPECT_EQ(readAfter(fenced, by(0)), RaceKind::Harmful);
    races().signal();
    EXPECT_EQ(readAfter(fenced, by(0)), std::nullopt);
    EXPECT_EQ(readAfter(late, by(0)), RaceKind::Harmful);
}

TEST_F(Races, AFencePublishesOnlyEarlierWritesAndOnlyWithinItsScope) {
    const Stamp published = by(0);
    races().fence();
    const Stamp unfenced = by(0);
    races().signal();
    races().beginBlock();
    const Stamp forOwnBlock = by(0);
    races().fence(ThreadScope::Block);
    races().signal();
    races().setThread(32);
    races().signal();
    EXPECT_EQ(readAfter(forOwnBlock, by(32)), std::nullopt);

    races().beginBlock();
    races().signal(ThreadScope::Device, false);
    EXPECT_EQ(readAfter(published, by(0)), RaceKind::Harmful) << "a store learns nothing";
    races().signal();
    EXPECT_EQ(readAfter(published, by(0)), std::nullopt);
    EXPECT_EQ(readAfter(unfenced, by(0)), RaceKind::UnfencedWrite);
    EXPECT_EQ(readAfter(forOwnBlock, by(0)), RaceKind::BlockFence);
}

TEST(StreamOrder, ACallbackKnowsMoreThanTheHostAndStreamsKnowOnlyWhatTheyWaitFor) {
    StreamOrder order;
    order.create(1, true);
    order.create(2, true);
    const StreamOrder::Work work = order.enqueue(1);
    const StreamOrder::Clock event = order.record(1);
    bool overInCallback = false;
    order.callAfter(event, [&] { overInCallback = order.over(work); });
    EXPECT_TRUE(overInCallback);
    EXPECT_FALSE(order.over(work));

    order.enqueue(2);
    EXPECT_FALSE(order.precedes(work, 2));
    order.streamWaits(2, event);
    EXPECT_TRUE(order.precedes(work, 2));
}

TEST(StreamOrder, TheHostLearnsThroughEventsAndTheDefaultStream) {
    StreamOrder order;
    order.create(1, true);
    order.create(2, false);
    order.create(3, false);
    const StreamOrder::Work blocking = order.enqueue(1);
    const StreamOrder::Work before = order.enqueue(2);
    const StreamOrder::Clock event = order.record(2);
    const StreamOrder::Work after = order.enqueue(2);

    order.hostWaits(order.record(0));
    EXPECT_TRUE(order.over(blocking));
    EXPECT_FALSE(order.over(before));
    order.streamWaits(3, event);
    order.hostWaits(order.record(3));
    EXPECT_TRUE(order.over(before));
    order.destroy(2);
    EXPECT_FALSE(order.exists(2) || order.over(after));
    order.hostWaitsForAll();
    EXPECT_TRUE(order.over(after));
}

} // namespace
} // namespace strideview::runtime
