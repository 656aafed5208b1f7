#pragma once

#include "core/runtime/check/access_reports.h"
#include "core/runtime/check/copy.h"
#include "core/runtime/check/stream_order.h"
#include "core/runtime/recorder/call.h"

namespace strideview::runtime {

/// Finds work in two streams that touches the same bytes in no order. It remembers the last work on
/// each allocation until the host has waited for that, and does nothing in a program with one
/// stream.
class StreamClashes {
public:
    /// The launch whose accesses have race stamps with these ticks.
    struct Ticks {
        std::uint32_t first = 0;
        std::uint32_t last = 0;
    };

    explicit StreamClashes(const StreamOrder& streams) : m_streams(streams) {}

    /// Call this before a copy or a memset moves its bytes. A `synchronous` one has finished by the
    /// time of the next call.
    void copies(Call& call, const Copy& copy, StreamOrder::Work work, bool synchronous);
    /// Call this before a launch, which may replace the stamps of earlier ones.
    void beforeLaunch(StreamOrder::Work work);
    /// The launch has used the span's allocation, and has written only within the span.
    void launched(Call& call, Span changed, StreamOrder::Work work, Ticks ticks);

    /// Forgets the work that the host has waited for.
    void settle();
    void forget() { m_entries.clear(); }
    void forget(const TrackedAllocation& freed) { m_entries.erase(freed.address); }

private:
    struct Entry {
        StreamOrder::Work work;
        StreamParty party;
        /// A copy's rows, or the range within which a launch has written.
        Span span{};
        /// It is set for a launch.
        std::optional<Ticks> ticks{};
        /// For each four bytes of that range, which of them the launch has written. It is filled in
        /// only when a launch in another stream needs it.
        std::vector<std::uint8_t> writtenMasks{};
        bool isMemset = false;
    };

    /// An offset at which two pieces of work clash, and which of them write there.
    struct Clash {
        std::size_t offset;
        bool earlierWrites;
        bool laterWrites;
    };

    static std::optional<Clash> copyAndLaunch(const Entry& copy, const Entry& launch,
                                              bool copyFirst);
    static std::optional<Clash> twoCopies(const Entry& earlier, const Entry& later);
    static std::optional<Clash> twoLaunches(const Entry& earlier, const Entry& later);
    void enter(Call& call, Entry entry, bool remembered);

    const StreamOrder& m_streams;
    std::map<Address, std::deque<Entry>> m_entries;
};

} // namespace strideview::runtime
