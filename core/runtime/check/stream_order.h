#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace strideview::runtime {

/// Tracks which queued work the host has waited for, directly or through other streams and events.
/// The simulated device does all work at once, so this is how it knows what a real GPU might still
/// be doing.
class StreamOrder {
public:
    /// Identifies a stream. 0 is the default stream, which waits for all blocking streams, as they
    /// do for it.
    using Stream = std::uintptr_t;
    /// A vector clock. For each stream, it holds the number of the latest work that is known to
    /// have finished.
    using Clock = std::map<Stream, std::uint64_t>;

    /// One launch, copy or memset. Work is numbered through all streams in the order of queueing.
    struct Work {
        Stream stream = 0;
        std::uint64_t number = 0;
    };

    void create(Stream stream, bool blocking);
    /// Destroys the stream's handle. Its queued work goes on, and the host can still wait for that
    /// with cudaDeviceSynchronize.
    void destroy(Stream stream);
    [[nodiscard]] bool exists(Stream stream) const;

    Work enqueue(Stream stream);
    /// Returns the work that will have finished when an event that is recorded now has happened.
    Clock record(Stream stream);
    void streamWaits(Stream stream, const Clock& event);

    void hostWaits(const Clock& event);
    void hostWaitsForAll();
    /// Whether the host has waited for this work, and so may rely on its having finished.
    [[nodiscard]] bool over(Work work) const;
    /// Whether the work is sure to finish before the latest work of this stream starts.
    [[nodiscard]] bool precedes(Work work, Stream stream) const;
    /// Whether the program has ever used a stream other than the default one.
    [[nodiscard]] bool hasSeveral() const { return m_hasSeveral; }

    /// Calls a stream's callback. It may rely on the work before `event`, but the host may not once
    /// the callback has returned.
    template <class Callback>
    void callAfter(const Clock& event, const Callback& callback) {
        const Clock known = m_host;
        hostWaits(event);
        callback();
        m_host = known;
    }

private:
    struct Queue {
        bool blocking = true;
        bool destroyed = false;
        Clock clock;
    };

    std::map<Stream, Queue> m_queues{{0, {}}};
    Clock m_host;
    std::uint64_t m_lastNumber = 0;
    /// The host has waited for all work up to this number, in every stream.
    std::uint64_t m_drained = 0;
    bool m_hasSeveral = false;
};

} // namespace strideview::runtime
