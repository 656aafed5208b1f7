#include "core/runtime/replay/launch_keeper.h"

#include "core/runtime/channel.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>
#include <utility>
#include <xxhash.h>

namespace strideview::runtime {
namespace {

constexpr std::uint64_t tableBytes = launchTableSize * sizeof(KeptLaunch);

bool writeAt(std::uint64_t offset, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count =
            pwrite(channel::LaunchFile, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (count < 0 && errno != EINTR) {
            return false;
        }
        offset += static_cast<std::uint64_t>(std::max<ssize_t>(count, 0));
        bytes = bytes.subspan(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    return true;
}

bool writeEntry(std::size_t index, const KeptLaunch& launch) {
    return writeAt(index * sizeof launch, std::as_bytes(std::span(&launch, 1)));
}

std::size_t smallestNumberIn(const DataType& type) {
    const DataType& element = elementOf(type);
    std::size_t smallest = std::min<std::size_t>(element.bytes, 8);
    for (const DataField& field : element.fields) {
        smallest = std::min(smallest, smallestNumberIn(*field.type));
    }
    return smallest;
}

} // namespace

LaunchKeeper::LaunchKeeper(std::size_t limitBytes) : m_areasUsed(launchTableSize) {
    // A write beyond `ulimit -f` would kill the program.
    if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0) {
        limitBytes = std::min<std::size_t>(limitBytes, limit.rlim_cur);
    }
    // The file comes opened for appending, where pwrite would ignore its offset.
    m_enabled = limitBytes > tableBytes && fcntl(channel::LaunchFile, F_SETFL, 0) == 0;
    const std::uint64_t quarter = m_enabled ? (limitBytes - tableBytes) / 4 : 0;
    std::uint64_t start = tableBytes;
    for (Area& area : m_areas) {
        area = {start, start + (start == tableBytes ? 2 : 1) * quarter, start};
        start = area.end;
    }
}

bool LaunchKeeper::makeRoom(std::size_t bytes) {
    if (m_areas[m_area].end - m_areas[m_area].next >= bytes) {
        return true;
    }
    const std::size_t next = m_area == 1 ? 2 : 1;
    Area& area = m_areas[next];
    if (area.end - area.start < bytes || (m_used >> next & 1) != 0) {
        return false;
    }
    for (std::size_t index = 0; index < launchTableSize; ++index) {
        if ((m_areasUsed[index] >> next & 1) != 0) {
            m_areasUsed[index] = 0;
            writeEntry(index, {});
        }
    }
    area = {area.start, area.end, area.start};
    m_area = next;
    return true;
}

FilePiece LaunchKeeper::save(std::span<const std::byte> bytes) {
    if (!m_keeping || bytes.empty()) {
        return {};
    }
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    const std::pair key(hash.low64, hash.high64);
    for (const std::size_t area : {std::size_t{0}, m_area}) {
        if (const auto known = m_areas[area].pieces.find(key);
            known != m_areas[area].pieces.end()) {
            m_used |= 1U << area;
            return {known->second, bytes.size()};
        }
    }
    // A replay maps large pieces into memory, where their numbers must be aligned.
    const std::size_t roomBytes = roundUp(bytes.size(), 64);
    m_keeping = makeRoom(roomBytes) && writeAt(m_areas[m_area].next, bytes);
    if (!m_keeping) {
        return {};
    }
    Area& area = m_areas[m_area];
    m_used |= 1U << m_area;
    area.pieces.emplace(key, area.next);
    return {std::exchange(area.next, area.next + roomBytes), bytes.size()};
}

void LaunchKeeper::begin(std::size_t step, const LaunchPlan& plan) {
    m_keeping = m_enabled;
    m_used = 0;
    std::vector<KeptParameter> parameters;
    parameters.reserve(plan.parameters.size());
    for (const std::span<const std::byte> parameter : plan.parameters) {
        parameters.push_back({std::bit_cast<Address>(parameter.data()), save(parameter)});
    }
    m_launch = {step + 1, plan.shape, plan.entry, save(plan.arguments),
                save(std::as_bytes(std::span(parameters)))};
    m_launch.textures = save(std::as_bytes(plan.textures));
    m_launch.cooperative = plan.cooperative;
}

void LaunchKeeper::keep(const TrackedAllocation& allocation) {
    // A replay has the literals and the shared arrays anyway, and fails on any address of the
    // host's.
    if (!m_enabled || allocation.constant || allocation.kind == Storage::Shared ||
        !allocation.kernelMayTouch()) {
        return;
    }
    const std::scoped_lock lock(m_mutex);
    if (!m_keeping || !m_seen.try_emplace(allocation.address, &allocation).second) {
        return;
    }
    m_allocations.push_back(
        {.address = allocation.address,
         .bytes = allocation.bytes,
         .padBytes = allocation.padBytes,
         .rows = allocation.rows,
         .contents = allocation.live ? save({allocation.storage, allocation.bytes}) : FilePiece(),
         .side = allocation.side,
         .kind = allocation.kind,
         .registered = allocation.registered,
         .cellBytes = static_cast<std::uint8_t>(
             allocation.data.type != nullptr ? smallestNumberIn(*allocation.data.type) : 0)});
}

void LaunchKeeper::noteMalloc(KernelMalloc made) {
    if (m_keeping) {
        m_mallocs.push_back(made);
    }
}

void LaunchKeeper::end() {
    // Some allocations enter the trace only when a kernel reaches them.
    for (KeptAllocation& kept : m_allocations) {
        const TrackedAllocation& allocation = *m_seen.at(kept.address);
        kept.id = allocation.address == kept.address ? allocation.record.id : noBlock;
    }
    m_launch.allocations = save(std::as_bytes(std::span(m_allocations)));
    m_launch.mallocs = save(std::as_bytes(std::span(m_mallocs)));
    if (std::exchange(m_keeping, false)) {
        constexpr std::size_t half = launchTableSize / 2;
        const std::size_t index = m_launches < half ? m_launches : half + m_launches % half;
        ++m_launches;
        m_areasUsed[index] = m_used;
        writeEntry(index, m_launch);
    }
    m_seen = {};
    m_allocations.clear();
    m_mallocs.clear();
}

} // namespace strideview::runtime
