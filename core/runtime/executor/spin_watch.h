#pragma once

#include "core/trace/ids.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

namespace strideview::runtime {

/// Notices when the threads of a block do nothing but poll global memory that never changes.
class SpinWatch {
public:
    void reset() { m_idlePolls = 0; }

    /// `accesses` counts all accesses of the launch, with this one.
    void notePoll(std::uint32_t thread, Address address, std::span<const std::byte> bytes,
                  std::uint64_t accesses) {
        Poll poll{address, 0};
        std::memcpy(&poll.value, bytes.data(), std::min(bytes.size(), sizeof poll.value));
        const bool idle = poll == m_lastPolls.at(thread) && accesses == m_accesses + 1;
        m_idlePolls = idle ? m_idlePolls + 1 : 0;
        m_lastPolls.at(thread) = poll;
        m_accesses = accesses;
    }

    [[nodiscard]] bool spinning() const { return m_idlePolls >= 10'000; }

private:
    struct Poll {
        Address address;
        std::uint64_t value;

        bool operator==(const Poll&) const = default;
    };

    std::array<Poll, 1024> m_lastPolls{};
    std::uint64_t m_accesses = 0;
    std::uint64_t m_idlePolls = 0;
};

} // namespace strideview::runtime
