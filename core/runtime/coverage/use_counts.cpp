#include "core/runtime/coverage/use_counts.h"

#include "core/base/sizes.h"

#include <algorithm>
#include <bit>

namespace strideview::runtime {

std::size_t UseCounts::bytesPerGranule() const {
    return (m_reads ? sizeof *reads() : 0) + (m_writes ? sizeof *writes() + sizeof *writers() : 0);
}

std::size_t UseCounts::usedBytes() const {
    const auto pages = static_cast<std::size_t>(std::ranges::count(m_usedPages, 1));
    return std::min(pages * pageGranules, granules()) * bytesPerGranule();
}

bool UseCounts::allocate(bool forStores) {
    m_usedPages.resize(divideRoundingUp(granules(), pageGranules));
    HostBytes& counts = forStores ? m_writes : m_reads;
    if (!counts) {
        counts = allocateZeroed(granules() * sizeof(std::uint16_t));
    }
    if (forStores && !m_writers) {
        m_writers = allocateZeroed(granules() * sizeof(std::uint32_t));
    }
    return counts && (!forStores || m_writers);
}

bool UseCounts::split(std::size_t granuleBytes) {
    if (granuleBytes >= this->granuleBytes()) {
        return true;
    }
    UseCounts finer(m_bytes);
    finer.m_shift = static_cast<std::uint32_t>(std::countr_zero(granuleBytes));
    if ((m_reads && !finer.allocate(false)) || (m_writes && !finer.allocate(true))) {
        return false;
    }
    finer.addFrom(*this);
    *this = std::move(finer);
    return true;
}

bool UseCounts::prepare(std::size_t granuleBytes, bool forStores) {
    return split(granuleBytes) && allocate(forStores);
}

bool UseCounts::merge(UseCounts& other) {
    if (!m_reads && !m_writes) {
        *this = std::move(other);
        return true;
    }
    if ((other.m_reads && !prepare(other.granuleBytes(), false)) ||
        (other.m_writes && !prepare(other.granuleBytes(), true))) {
        return false;
    }
    addFrom(other);
    return true;
}

void UseCounts::addFrom(const UseCounts& other) {
    const std::uint32_t finerBy = other.m_shift - m_shift;
    const auto addCounts = [finerBy](std::uint16_t* to, const std::uint16_t* from,
                                     std::size_t first, std::size_t end) {
        for (std::size_t at = first; from != nullptr && at < end; ++at) {
            to[at] = static_cast<std::uint16_t>(std::min(to[at] + from[at >> finerBy], 0xffff));
        }
    };
    for (std::size_t page = 0; page < m_usedPages.size() && !other.m_usedPages.empty(); ++page) {
        if (other.m_usedPages[page >> finerBy] == 0) {
            continue;
        }
        m_usedPages[page] = 1;
        const std::size_t first = page * pageGranules;
        const std::size_t end = std::min(first + pageGranules, granules());
        addCounts(reads(), other.reads(), first, end);
        addCounts(writes(), other.writes(), first, end);
        // Blocks count as running in order, so the higher thread has written later.
        for (std::size_t at = first; other.m_writers && at < end; ++at) {
            writers()[at] = std::max(writers()[at], other.writers()[at >> finerBy]);
        }
    }
}

} // namespace strideview::runtime
