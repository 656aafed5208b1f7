#pragma once

#include "core/check/memory_block.h"
#include "core/program/recorder/route.h"
#include "core/trace/trace_writer.h"

#include <bitset>

namespace strideview {

/// Stores what blocks hold, within a budget: a long run keeps less and less of each write.
class ContentWriter {
public:
    explicit ContentWriter(TraceWriter& writer) : m_writer(writer) {}

    /// Adds the writes that bring this part of the block up to date.
    void record(const MemoryBlock& block, Region region, bool beforeCall, Route& route, Step& step);
    /// Of the bytes that record() would keep of the whole block.
    std::uint64_t hashOf(const MemoryBlock& block, Route& route);

    /// Bytes with this mark have values, though they are under suspicion.
    void showAsWritten(Mark mark) { m_shown.set(mark); }
    /// From now on, keep at most this much of a write.
    void restrictTo(std::size_t bytes) { m_allowance = std::min(m_allowance, bytes); }

    static constexpr std::size_t smallAllowance = std::size_t{64} << 10;

private:
    /// Null if a GPU's bytes cannot be read.
    const std::byte* view(const MemoryBlock& block, std::size_t offset, std::size_t bytes,
                          Route& route);
    void store(const MemoryBlock& block, Region region, bool beforeCall, Route& route, Step& step);
    void addNeverWritten(const MemoryBlock& block, Region region, bool beforeCall,
                         Step& step) const;
    [[nodiscard]] std::size_t edgeBytes() const { return m_allowance / 16; }

    TraceWriter& m_writer;
    std::size_t m_allowance = std::size_t{16} << 20;
    std::size_t m_examinedBytes = 0;
    std::bitset<256> m_shown{1U << written};
    std::vector<std::byte> m_fetched;
};

} // namespace strideview
