#include "core/runtime/check/stream_order.h"

#include <algorithm>

namespace strideview::runtime {
namespace {

void merge(StreamOrder::Clock& into, const StreamOrder::Clock& other) {
    for (const auto& [stream, number] : other) {
        into[stream] = std::max(into[stream], number);
    }
}

} // namespace

void StreamOrder::create(Stream stream, bool blocking) {
    m_queues[stream].blocking = blocking;
    m_hasSeveral = true;
}

void StreamOrder::destroy(Stream stream) {
    m_queues.at(stream).destroyed = true;
    if (over({stream, m_queues.at(stream).clock[stream]})) {
        m_queues.erase(stream);
    }
}

bool StreamOrder::exists(Stream stream) const {
    return m_queues.contains(stream) && !m_queues.at(stream).destroyed;
}

StreamOrder::Work StreamOrder::enqueue(Stream stream) {
    Queue& queue = m_queues.at(stream);
    if (stream == 0) {
        for (const auto& [other, otherQueue] : m_queues) {
            if (other != 0 && otherQueue.blocking) {
                merge(queue.clock, otherQueue.clock);
            }
        }
    } else if (queue.blocking) {
        merge(queue.clock, m_queues.at(0).clock);
    }
    return {stream, queue.clock[stream] = ++m_lastNumber};
}

StreamOrder::Clock StreamOrder::record(Stream stream) {
    enqueue(stream);
    return m_queues.at(stream).clock;
}

void StreamOrder::streamWaits(Stream stream, const Clock& event) {
    merge(m_queues.at(stream).clock, event);
}

void StreamOrder::hostWaits(const Clock& event) {
    merge(m_host, event);
}

void StreamOrder::hostWaitsForAll() {
    m_drained = m_lastNumber;
    m_host.clear();
    std::erase_if(m_queues, [](const auto& entry) { return entry.second.destroyed; });
    for (auto& [stream, queue] : m_queues) {
        queue.clock.clear();
    }
}

bool StreamOrder::precedes(Work work, Stream stream) const {
    const Clock& clock = m_queues.at(stream).clock;
    const auto known = clock.find(work.stream);
    return over(work) || (known != clock.end() && work.number <= known->second);
}

bool StreamOrder::over(Work work) const {
    const auto known = m_host.find(work.stream);
    return work.number <= m_drained || (known != m_host.end() && work.number <= known->second);
}

} // namespace strideview::runtime
