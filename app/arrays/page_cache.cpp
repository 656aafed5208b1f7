#include "app/arrays/page_cache.h"

#include <algorithm>

namespace strideview {

void PageCache::beginPage() {
    constexpr std::size_t mostWeight = 3'000'000;
    m_chores.clear();
    if (m_weight > mostWeight) {
        std::erase_if(m_entries, [this](const auto& entry) {
            const bool stale = entry.second.lastPage != m_page;
            m_weight -= stale ? entry.second.weight : 0;
            return stale;
        });
    }
    ++m_page;
}

void PageCache::put(const Chore& chore, const Item& item) {
    // However many cells were read, a raster keeps only so many samples.
    const std::size_t weight = std::clamp<std::size_t>(chore.cells, 2'000, 400'000);
    if (m_entries.try_emplace(chore.key, item, weight, m_page).second) {
        m_weight += weight;
    }
}

PageCache::Item PageCache::find(Chore chore) {
    constexpr std::size_t mostCellsReadAtOnce = 20'000;
    if (const auto found = m_entries.find(chore.key); found != m_entries.end()) {
        found->second.lastPage = m_page;
        return found->second.item;
    }
    if (!m_patient && chore.cells > mostCellsReadAtOnce) {
        m_chores.push_back(std::move(chore));
        return nullptr;
    }
    Item item = chore.work({});
    put(chore, item);
    return item;
}

} // namespace strideview
