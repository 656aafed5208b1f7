#include "core/check/memory_map.h"

#include <utility>

namespace strideview {
namespace {

constexpr std::size_t freedBlocksKept = 65536;

/// How far outside a block an address is still taken to mean it. The host's heap leaves these gaps;
/// on the device, it is a GPU's page.
std::size_t marginOf(const MemoryBlock& block, bool after) {
    if (block.kind != Storage::Allocated) {
        return after ? block.padBytes : 0;
    }
    return block.side == Side::Device ? std::max(block.bytes, std::size_t{2} << 20)
                                      : std::max(block.bytes, block.padBytes);
}

void close(MemoryBlock& block) {
    block.live = block.openToHost = block.openToKernel = false;
    block.storage = nullptr;
    block.marks.reset();
    block.readStamps.reset();
    block.writeStamps.reset();
}

} // namespace

MemoryBlock& MemoryMap::add(MemoryBlock block) {
    auto next = m_blocks.lower_bound(block.address + block.bytes);
    while (next != m_blocks.begin()) {
        MemoryBlock& before = *std::prev(next)->second;
        if (before.address < block.address && !before.holds(block.address)) {
            break;
        }
        remove(before);
    }
    if (m_spare.empty()) {
        m_spare.push_back(&m_pool.emplace_back());
    }
    MemoryBlock& added = *m_spare.back();
    m_spare.pop_back();
    added = std::move(block);
    added.openToHost = added.hostMayTouch() && added.symbol == nullptr;
    added.openToKernel = added.kernelMayTouch();
    m_blocks.emplace_hint(next, added.address, &added);
    return added;
}

void MemoryMap::retire(MemoryBlock& block, Place place) {
    close(block);
    block.freedAt = place;
    m_retired.push_back(block.address);
    if (m_retired.size() > freedBlocksKept) {
        if (MemoryBlock* oldest = holding(m_retired.front()); oldest != nullptr && !oldest->live) {
            remove(*oldest);
        }
        m_retired.pop_front();
    }
}

void MemoryMap::remove(MemoryBlock& block) {
    if (block.live && block.record.id != noBlock) {
        m_ended.push_back(block.record.id);
    }
    m_blocks.erase(block.address);
    close(block);
    block.bytes = 0;
    block.record = {};
    m_spare.push_back(&block);
}

MemoryBlock* MemoryMap::holding(Address address) const {
    const auto after = m_blocks.upper_bound(address);
    MemoryBlock* block = after == m_blocks.begin() ? nullptr : std::prev(after)->second;
    return block != nullptr && block->holds(address) ? block : nullptr;
}

MemoryBlock* MemoryMap::liveAt(Address address) const {
    MemoryBlock* block = holding(address);
    return block != nullptr && block->live ? block : nullptr;
}

MemoryBlock* MemoryMap::near(Address address) const {
    const auto after = m_blocks.upper_bound(address);
    MemoryBlock* nearest = nullptr;
    std::size_t distance = tooLarge;
    if (after != m_blocks.begin()) {
        MemoryBlock* before = std::prev(after)->second;
        if (address - before->address < before->bytes + marginOf(*before, true)) {
            nearest = before;
            distance = address - std::min(address, before->address + before->bytes);
        }
    }
    if (after != m_blocks.end() && after->first - address < distance &&
        after->first - address <= marginOf(*after->second, false)) {
        nearest = after->second;
    }
    return nearest;
}

MemoryBlock* MemoryMap::meantBy(Address address, Address base) const {
    // A base outside every block proves nothing: programs keep pointers to before an array.
    MemoryBlock* indexed = holding(base);
    if (indexed != nullptr && (indexed->live || base == address)) {
        return indexed;
    }
    if (MemoryBlock* reached = near(address)) {
        return reached;
    }
    indexed = base == address ? nullptr : near(base);
    return indexed != nullptr && indexed->kind == Storage::Allocated ? indexed : nullptr;
}

void MemoryMap::addDirty(MemoryBlock& block, std::size_t offset) {
    m_dirty.push_back(&block);
    block.dirtyBegin = offset;
}

std::vector<MemoryBlock*> MemoryMap::takeDirty() {
    return std::exchange(m_dirty, {});
}

std::vector<BlockId> MemoryMap::takeEnded() {
    return std::exchange(m_ended, {});
}

} // namespace strideview
