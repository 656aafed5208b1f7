#pragma once

#include "core/base/host_memory.h"

#include <cstdint>

namespace strideview::runtime {

/// Says whether one byte of the program's memory has been written. Values above these two stand for
/// a finding that is raised if the byte is used; see Suspicion.
using ShadowByte = std::uint8_t;
inline constexpr ShadowByte neverWritten = 0;
inline constexpr ShadowByte written = 1;

/// The shadow bytes of one allocation. While none are kept, every byte counts as written.
class ShadowBytes {
public:
    ShadowBytes() = default;
    /// Keeps this many, which all say `neverWritten`. Throws std::bad_alloc.
    explicit ShadowBytes(std::size_t count);

    /// Whether any are kept.
    explicit operator bool() const { return m_bytes != nullptr; }
    [[nodiscard]] ShadowByte* at(std::size_t offset) const {
        return reinterpret_cast<ShadowByte*>(m_bytes.get()) + offset;
    }

    /// Makes every byte count as written.
    void reset() { *this = {}; }
    /// Does so for a large allocation if they all say that anyway, which halves the cache misses of
    /// loads. However often it is called, it reads each of them at most twice.
    void resetIfAllWritten();

private:
    [[nodiscard]] std::size_t firstUnwritten(std::size_t from) const;

    HostBytes m_bytes;
    std::size_t m_count = 0;
    /// How far resetIfAllWritten() has found them written.
    std::size_t m_writtenPrefix = 0;
};

/// Zeroed memory for shadow bytes, race stamps and the like. Throws std::bad_alloc.
HostBytes allocateShadow(std::size_t bytes);
/// The same, but it returns null if there is no memory.
HostBytes tryAllocateShadow(std::size_t bytes);

} // namespace strideview::runtime
