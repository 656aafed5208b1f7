#include "core/runtime/executor/access_recorder.h"

#include "core/runtime/check/race_detector.h"

namespace strideview::runtime {
namespace {

constexpr std::uint32_t accessesPerThread = 64;

std::size_t mostAccessesAfter(std::size_t recordedBefore) {
    if (recordedBefore < 200'000) {
        return 8192;
    }
    return recordedBefore < 600'000 ? 1 : 0;
}

} // namespace

AccessRecorder::AccessRecorder(Call& launch, std::size_t blockThreads, std::size_t recordedBefore)
    : m_call(launch),
      m_launch(*launch.step().launch),
      m_mostAccesses(mostAccessesAfter(recordedBefore)),
      m_accessesLeft(blockThreads) {
    m_launch.accessesPerThread = accessesPerThread;
}

bool AccessRecorder::hasRoomForAWarp() const {
    return m_launch.accesses.size() < m_mostAccesses &&
           m_launch.recordedThreads < 8 * m_mostAccesses;
}

bool AccessRecorder::followsBlocksFrom(std::uint64_t block) const {
    return m_launch.recordedThreads == block * m_accessesLeft.size() && hasRoomForAWarp();
}

Detail AccessRecorder::detail() const {
    return m_accessesLeft[m_thread] > 0 ? Detail::GlobalAccesses : Detail::Nothing;
}

void AccessRecorder::blockBegins(std::uint64_t block) {
    m_firstThread = block * m_accessesLeft.size();
    std::ranges::fill(m_accessesLeft, 0);
}

void AccessRecorder::threadResumes(std::uint32_t thread) {
    m_thread = thread;
    // Warps are recorded whole, from the first on, for as long as there is room.
    if (m_firstThread + thread == m_launch.recordedThreads && hasRoomForAWarp()) {
        const std::size_t lanes = std::min<std::size_t>(warpLanes, m_accessesLeft.size() - thread);
        std::fill_n(m_accessesLeft.begin() + thread, lanes, accessesPerThread);
        m_launch.recordedThreads += lanes;
    }
}

void AccessRecorder::accessed(const KernelAccess& access, TrackedAllocation* allocation) {
    if (m_accessesLeft[m_thread] > 0 && record(m_firstThread + m_thread, access, allocation)) {
        --m_accessesLeft[m_thread];
    }
}

void AccessRecorder::recordForFinding(std::uint64_t thread, const KernelAccess& access,
                                      TrackedAllocation* allocation) {
    if (m_launch.accesses.empty() || m_launch.accesses.back().thread != thread ||
        m_launch.accesses.back().instruction != access.site.number) {
        record(thread, access, allocation);
    }
}

bool AccessRecorder::record(std::uint64_t thread, const KernelAccess& access,
                            TrackedAllocation* allocation) {
    if (allocation != nullptr && (allocation->lastsForOneBlock() || allocation->constant)) {
        return false;
    }
    Session& session = m_call.session();
    const BlockId id = allocation != nullptr ? session.steps.show(*allocation) : noBlock;
    const Place place = session.sources.placeOf(access.site.file, access.site.line);
    m_launch.accesses.push_back({thread, access.kind, id,
                                 id != noBlock ? allocation->offsetOf(access.address)
                                               : static_cast<std::int64_t>(access.address),
                                 static_cast<std::uint32_t>(access.bytes), access.site.number,
                                 place.file == m_call.place().file ? place.line : 0});
    return true;
}

} // namespace strideview::runtime
