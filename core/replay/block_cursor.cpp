#include "core/replay/block_cursor.h"

#include <algorithm>
#include <utility>

namespace strideview {
namespace {

constexpr std::size_t eventsPerCheckpoint = std::size_t{1} << 19;

} // namespace

BlockCursor::BlockCursor(std::shared_ptr<const BlockReplay> replay)
    : m_replay(std::move(replay)),
      m_columns(m_replay->symbols.variables.size(), noIndex),
      m_previous(m_replay->events.size(), noIndex) {
    for (const BlockEvent& event : m_replay->events) {
        if (event.kind == BlockEventKind::Assignment && m_columns[event.target] == noIndex) {
            m_columns[event.target] = static_cast<std::uint32_t>(m_columnCount++);
        }
    }
    m_state.assignments.assign(m_columnCount * m_replay->threads, noIndex);
    for (const KernelArray& array : m_replay->symbols.arrays) {
        m_state.stores.emplace_back(array.space == MemorySpace::Shared ? array.bytes : 0, noIndex);
    }
    for (std::size_t event = 0; event <= m_replay->events.size(); event += eventsPerCheckpoint) {
        applyUpTo(event);
        m_checkpoints.push_back(m_state);
    }
    seek(0);
}

std::size_t BlockCursor::slotOf(std::uint32_t thread, std::uint32_t variable) const {
    return m_columns[variable] * std::size_t{m_replay->threads} + thread;
}

void BlockCursor::applyUpTo(std::size_t endEvent) {
    for (; m_state.applied < endEvent; ++m_state.applied) {
        const auto index = static_cast<std::uint32_t>(m_state.applied);
        const BlockEvent& event = m_replay->events[index];
        if (event.kind == BlockEventKind::Assignment) {
            m_previous[index] =
                std::exchange(m_state.assignments[slotOf(event.thread, event.target)], index);
        } else if (event.stores()) {
            std::vector<std::uint32_t>& stores = m_state.stores[event.target];
            const auto offset = static_cast<std::size_t>(event.offset);
            if (offset < stores.size() && event.bytes <= stores.size() - offset) {
                std::fill_n(stores.begin() + event.offset, event.bytes, index);
            }
        }
    }
}

void BlockCursor::seek(std::size_t step) {
    m_step = std::min(step, m_replay->steps.size() - 1);
    const std::size_t end = m_replay->steps[m_step].firstEvent + m_replay->eventsOf(m_step).size();
    if (const State& checkpoint = m_checkpoints[end / eventsPerCheckpoint];
        m_state.applied > end || m_state.applied < checkpoint.applied) {
        m_state = checkpoint;
    }
    applyUpTo(end);
}

std::uint32_t BlockCursor::lastAssignment(std::uint32_t thread, std::uint32_t variable) const {
    return thread < m_replay->threads && variable < m_columns.size() &&
                   m_columns[variable] != noIndex
               ? m_state.assignments[slotOf(thread, variable)]
               : noIndex;
}

std::optional<std::uint64_t> BlockCursor::value(std::uint32_t thread,
                                                std::uint32_t variable) const {
    const std::uint32_t event = lastAssignment(thread, variable);
    return event != noIndex ? std::optional(m_replay->events[event].bits) : std::nullopt;
}

std::optional<std::uint64_t> BlockCursor::valueBefore(std::uint32_t thread,
                                                      std::uint32_t variable) const {
    std::uint32_t event = lastAssignment(thread, variable);
    while (event != noIndex && event >= m_replay->steps[m_step].firstEvent) {
        event = m_previous[event];
    }
    return event != noIndex ? std::optional(m_replay->events[event].bits) : std::nullopt;
}

std::vector<std::uint32_t> BlockCursor::variablesInScope() const {
    const BlockStep& step = m_replay->steps[m_step];
    return m_replay->symbols.variablesAt(step.scope, step.line);
}

SharedCell BlockCursor::sharedCell(std::uint32_t array, std::size_t cell) const {
    const std::vector<std::uint32_t>& stores = m_state.stores.at(array);
    const std::size_t bytes = elementBytes(m_replay->symbols.arrays[array].type);
    if (cell >= stores.size() / bytes) {
        return {};
    }
    SharedCell found{.store = stores[cell * bytes]};
    for (std::size_t byte = 0; byte < bytes; ++byte) {
        if (const std::uint32_t store = stores[cell * bytes + byte]; store != noIndex) {
            const BlockEvent& event = m_replay->events[store];
            const std::size_t within = cell * bytes + byte - static_cast<std::size_t>(event.offset);
            found.bits |= (event.bits >> 8 * within & 0xff) << 8 * byte;
        }
    }
    return found;
}

} // namespace strideview
