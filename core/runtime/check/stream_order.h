#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace strideview::runtime {

/// Which queued work the host has waited for, directly or through other streams and events.
class StreamOrder {
public:
    /// 0 is the default stream, which waits for all blocking streams, and they for it.
    using Stream = std::uintptr_t;
    /// For each stream, the number of the latest work that is known to be over.
    using Clock = std::map<Stream, std::uint64_t>;

    struct Work {
        Stream stream = 0;
        std::uint64_t number = 0;
    };

    void create(Stream stream, bool blocking);
    /// Its work goes on, and the host may still wait for it through the device.
    void destroy(Stream stream);
    [[nodiscard]] bool exists(Stream stream) const;

    Work enqueue(Stream stream);
    /// What an event recorded now stands for.
    Clock record(Stream stream);
    void streamWaits(Stream stream, const Clock& event);

    void hostWaits(const Clock& event);
    void hostWaitsForAll();
    [[nodiscard]] bool over(Work work) const;

private:
    struct Queue {
        bool blocking = true;
        bool destroyed = false;
        Clock clock;
    };

    std::map<Stream, Queue> m_queues{{0, {}}};
    Clock m_host;
    std::uint64_t m_lastNumber = 0;
    /// All work up to this number is over.
    std::uint64_t m_drained = 0;
};

} // namespace strideview::runtime
