#include "core/runtime/replay/block_timeline.h"

#include "core/runtime/check/race_detector.h"

#include <algorithm>
#include <numeric>

namespace strideview::runtime {
namespace {

constexpr std::size_t mostPositions = 1'000'000;
/// Any thread may make events until there are this many. After that, each may still come up to its
/// even share of as many again, so that the threads that run last have their first steps too.
constexpr std::size_t pooledEvents = 4'000'000;

} // namespace

BlockTimeline::BlockTimeline(const TracedProgram& program, std::span<const std::uint32_t> files,
                             std::uint32_t threads)
    : m_program(program),
      m_files(files),
      m_warps((threads + warpLanes - 1) / warpLanes),
      m_threads(threads) {
    m_events.reserve(pooledEvents / 4);
}

void BlockTimeline::beginBlock() {
    std::ranges::fill(m_threads, Thread());
    m_positions.assign(1, {});
    m_byKey = {};
    m_masks.clear();
    m_events.clear();
    m_cutShort = false;
}

std::uint32_t BlockTimeline::enter(std::uint32_t thread, std::uint32_t outer,
                                   std::uint32_t instruction, std::uint64_t round) {
    Thread& state = m_threads[thread];
    if (state.cut) {
        return noIndex;
    }
    const Key key{outer, instruction, round};
    std::uint32_t next = m_positions[state.position].successor;
    if (m_positions[next].key != key) {
        const auto known = m_byKey.find(key);
        if (known == m_byKey.end() && m_positions.size() == mostPositions) {
            state.cut = m_cutShort = true;
            return noIndex;
        }
        next =
            known != m_byKey.end() ? known->second : static_cast<std::uint32_t>(m_positions.size());
        if (known == m_byKey.end()) {
            m_byKey.emplace(key, next);
            m_positions.push_back({key});
        }
        m_positions[state.position].successor = next;
    }
    return state.position = next;
}

std::uint32_t BlockTimeline::reachLine(std::uint32_t thread, std::uint32_t outer,
                                       std::uint32_t instruction) {
    const std::uint32_t line = enter(thread, outer, instruction, 0);
    if (line == noIndex) {
        return noIndex;
    }
    Position& position = m_positions[line];
    if (position.firstMask == noIndex) {
        position.firstMask = static_cast<std::uint32_t>(m_masks.size());
        m_masks.resize(m_masks.size() + m_warps);
    }
    m_masks[position.firstMask + thread / warpLanes] |= 1U << thread % warpLanes;
    return m_threads[thread].line = line;
}

void BlockTimeline::add(const BlockEvent& event, ValueId value) {
    Thread& state = m_threads[event.thread];
    if (state.cut || state.line == noIndex) {
        return;
    }
    if (++state.events * m_threads.size() > pooledEvents && m_events.size() >= pooledEvents) {
        state.cut = m_cutShort = true;
        return;
    }
    ++m_positions[state.line].events;
    m_events.push_back({event, state.line, value});
}

std::vector<std::uint32_t> BlockTimeline::linesInOrder() const {
    std::vector<std::uint32_t> sorted(m_positions.size() - 1);
    std::iota(sorted.begin(), sorted.end(), 1);
    std::ranges::sort(sorted, {}, [this](std::uint32_t position) {
        const Key& key = m_positions[position].key;
        return std::tuple(key.outer, m_program.instructions[key.instruction].order, key.round,
                          key.instruction);
    });
    std::vector<std::uint32_t> lines;
    std::vector<std::uint32_t> waiting{kernelPosition};
    while (!waiting.empty()) {
        const std::uint32_t position = waiting.back();
        waiting.pop_back();
        if (m_positions[position].firstMask != noIndex) {
            lines.push_back(position);
            continue;
        }
        const auto inner =
            std::ranges::equal_range(sorted, position, {}, [this](std::uint32_t each) {
                return m_positions[each].key.outer;
            });
        waiting.insert(waiting.end(), std::reverse_iterator(inner.end()),
                       std::reverse_iterator(inner.begin()));
    }
    return lines;
}

std::span<const std::uint32_t> BlockTimeline::masksOf(std::uint32_t position) const {
    return std::span(m_masks).subspan(m_positions[position].firstMask, m_warps);
}

bool BlockTimeline::continuesStep(std::uint32_t before, std::uint32_t position,
                                  std::size_t eventsOfStep) const {
    const std::uint32_t firstIndex = m_positions[before].key.instruction;
    const std::uint32_t secondIndex = m_positions[position].key.instruction;
    const TracedInstruction& first = m_program.instructions[firstIndex];
    const TracedInstruction& second = m_program.instructions[secondIndex];
    return first.line == second.line && m_files[firstIndex] == m_files[secondIndex] &&
           (first.flags & tracedBarrier) == 0 && (second.flags & tracedBeginsRound) == 0 &&
           ((second.flags & tracedBarrier) == 0 || eventsOfStep == 0) &&
           std::ranges::equal(masksOf(before), masksOf(position));
}

std::vector<std::uint32_t> BlockTimeline::makeSteps(BlockReplay& replay) const {
    std::vector<bool> lastOfACutThread(m_positions.size());
    for (const Thread& thread : m_threads) {
        if (thread.cut && thread.line != noIndex) {
            lastOfACutThread[thread.line] = true;
        }
    }
    std::vector<std::uint32_t> stepOfPosition(m_positions.size(), noIndex);
    std::uint32_t before = noIndex;
    std::uint32_t events = 0;
    for (const std::uint32_t line : linesInOrder()) {
        const Position& position = m_positions[line];
        const TracedInstruction& instruction = m_program.instructions[position.key.instruction];
        if (before == noIndex ||
            !continuesStep(before, line, events - replay.steps.back().firstEvent)) {
            if (before == noIndex || !std::ranges::equal(masksOf(before), masksOf(line))) {
                std::ranges::copy(masksOf(line), std::back_inserter(replay.activeLanes));
            }
            replay.steps.push_back(
                {.file = m_files[position.key.instruction],
                 .line = instruction.line,
                 .scope = instruction.scope,
                 .firstEvent = events,
                 .firstMask = static_cast<std::uint32_t>(replay.activeLanes.size() - m_warps)});
        }
        BlockStep& step = replay.steps.back();
        step.scope = position.events != 0 ? instruction.scope : step.scope;
        step.barrier = (instruction.flags & tracedBarrier) != 0 ? 1 : 0;
        events += position.events;
        stepOfPosition[line] = static_cast<std::uint32_t>(replay.steps.size() - 1);
        before = line;
        if (lastOfACutThread[line]) {
            break;
        }
    }
    return stepOfPosition;
}

std::vector<ValueId> BlockTimeline::sortEvents(std::span<const std::uint32_t> stepOfPosition,
                                               BlockReplay& replay) const {
    std::size_t count = 0;
    for (std::size_t position = 0; position < m_positions.size(); ++position) {
        count += stepOfPosition[position] != noIndex ? m_positions[position].events : 0;
    }
    std::vector<std::uint32_t> next(replay.steps.size());
    std::ranges::transform(replay.steps, next.begin(), &BlockStep::firstEvent);
    replay.events.resize(count);
    std::vector<ValueId> values(count);
    for (const PlacedEvent& placed : m_events) {
        if (const std::uint32_t step = stepOfPosition[placed.position]; step != noIndex) {
            values[next[step]] = placed.value;
            replay.events[next[step]++] = placed.event;
        }
    }
    return values;
}

} // namespace strideview::runtime
