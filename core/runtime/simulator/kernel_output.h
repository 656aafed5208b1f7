#pragma once

#include "core/runtime/check/race_detector.h"
#include "core/runtime/hooks.h"

#include <array>
#include <string>
#include <vector>

namespace strideview::runtime {

/// Holds what kernels print until the host waits. Threads run one after another here, but the lanes
/// of a GPU's warp print together, so their calls are put into the order of the code.
class KernelOutput {
public:
    /// A stretch of time in which one warp runs, and none of its lanes waits for another thread.
    struct Turn {
        std::uint64_t firstThread = 0;
        std::uint64_t tick = 0;
        std::uint64_t polls = 0;

        bool operator==(const Turn&) const = default;
    };

    void add(Turn turn, std::uint32_t lane, const PrintPosition* position, std::string text);
    [[nodiscard]] bool empty() const { return m_text.empty() && m_turnBytes == 0; }
    /// Writes all of it to the program's standard output.
    void show();

private:
    struct Printed {
        /// The words of its positions, from the kernel's inwards.
        std::vector<std::uint64_t> position;
        std::string text;
    };

    void endTurn();

    std::string m_text;
    Turn m_turn;
    std::size_t m_turnBytes = 0;
    std::array<std::vector<Printed>, warpLanes> m_lanes;
};

} // namespace strideview::runtime
