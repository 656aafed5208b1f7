#include "core/runtime/simulator/kernel_output.h"

#include <cstdio>
#include <utility>

namespace strideview::runtime {

void KernelOutput::add(Turn turn, std::uint32_t lane, const PrintPosition* position,
                       std::string text) {
    if (std::exchange(m_turn, turn) != turn) {
        endTurn();
    }
    if (text.empty()) {
        return;
    }
    Printed& printed = m_lanes.at(lane).emplace_back(Printed{{}, std::move(text)});
    for (; position != nullptr; position = position->caller) {
        const auto* words = reinterpret_cast<const std::uint64_t*>(position + 1);
        printed.position.insert(printed.position.begin(), words, words + position->count);
    }
    m_turnBytes += printed.text.size();
    // Endless output must reach its limit.
    if (m_text.size() + m_turnBytes > std::size_t{1} << 20) {
        show();
    }
}

void KernelOutput::endTurn() {
    // This merges and does not sort, so each lane's calls keep their order whatever its jumps are.
    std::array<std::size_t, warpLanes> done{};
    while (m_turnBytes != 0) {
        const Printed* first = nullptr;
        std::size_t firstLane = 0;
        for (std::size_t lane = 0; lane < warpLanes; ++lane) {
            if (done[lane] < m_lanes[lane].size() &&
                (first == nullptr || m_lanes[lane][done[lane]].position < first->position)) {
                first = &m_lanes[lane][done[lane]];
                firstLane = lane;
            }
        }
        m_text += first->text;
        m_turnBytes -= first->text.size();
        ++done[firstLane];
    }
    for (std::vector<Printed>& lane : m_lanes) {
        lane.clear();
    }
}

void KernelOutput::show() {
    endTurn();
    std::fwrite(m_text.data(), 1, m_text.size(), stdout);
    m_text.clear();
}

} // namespace strideview::runtime
