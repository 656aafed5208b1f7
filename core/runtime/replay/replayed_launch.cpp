#include "core/runtime/replay/replayed_launch.h"

#include "core/base/text.h"
#include "core/runtime/simulator/machine.h"

#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace strideview::runtime {
namespace {

void readPiece(FilePiece piece, void* to) {
    for (std::uint64_t done = 0; done < piece.bytes;) {
        const ssize_t count = pread(channel::LaunchFile, static_cast<std::byte*>(to) + done,
                                    piece.bytes - done, static_cast<off_t>(piece.offset + done));
        if (count == 0) {
            return; // The end of the table is a hole, which the rest of `to` stands for.
        }
        if (count < 0 && errno != EINTR) {
            refuseReplay(std::string("what the launch started from cannot be read: ") +
                         std::strerror(errno));
        }
        done += static_cast<std::uint64_t>(std::max<ssize_t>(count, 0));
    }
}

template <class Entry>
std::vector<Entry> readEntries(FilePiece piece) {
    std::vector<Entry> entries(piece.bytes / sizeof(Entry));
    readPiece(piece, entries.data());
    return entries;
}

HostBytes readBytes(FilePiece piece) {
    HostBytes bytes = allocateShadow(piece.bytes + 1);
    readPiece(piece, bytes.get());
    return bytes;
}

/// Maps a piece for this process alone, at `over` if it has been mapped there before. A block of a
/// large launch then reads only the pages that it needs.
std::byte* mapPiece(FilePiece piece, std::byte* over) {
    const std::uint64_t before = piece.offset % static_cast<std::uint64_t>(getpagesize());
    void* mapped = mmap(over != nullptr ? over - before : nullptr, before + piece.bytes,
                        PROT_READ | PROT_WRITE, MAP_PRIVATE | (over != nullptr ? MAP_FIXED : 0),
                        channel::LaunchFile, static_cast<off_t>(piece.offset - before));
    if (mapped == MAP_FAILED) {
        throw std::bad_alloc();
    }
    return static_cast<std::byte*>(mapped) + before;
}

KeptLaunch launchAt(std::size_t step) {
    const auto table = readEntries<KeptLaunch>({0, launchTableSize * sizeof(KeptLaunch)});
    const auto found = std::ranges::find(table, step + 1, &KeptLaunch::stepNumber);
    if (found == table.end()) {
        refuseReplay("this launch cannot be replayed, because what it started from was not kept: a "
                     "run keeps its first and its last launches, within " +
                     byteSize(Session::current().setup.replayBytes) +
                     " of temporary space; try smaller sizes or fewer launches");
    }
    return *found;
}

} // namespace

void refuseReplay(std::string message) {
    endRun(channel::EventKind::Limit, std::move(message));
}

ReplayedLaunch::ReplayedLaunch(const TracedProgram& program, std::size_t step)
    : m_program(program),
      m_launch(launchAt(step)),
      m_mallocs(readEntries<KernelMalloc>(m_launch.mallocs)) {
    for (const KeptAllocation& allocation : readEntries<KeptAllocation>(m_launch.allocations)) {
        m_allocations.emplace(allocation.address, allocation);
    }
    restoreArguments();
    sizeDynamicShared(*machine().kernels.at(m_kernel), m_plan.shape.sharedBytes);
    machine().replayed = this;
    m_call.step().launch.emplace();
    m_recorder.emplace(m_call, m_plan.shape.blockThreads(), 0);
    restart();
}

void ReplayedLaunch::restoreArguments() {
    m_plan = {
        m_launch.shape,
        m_launch.entry,
        {m_arguments.emplace_back(readBytes(m_launch.arguments)).get(), m_launch.arguments.bytes}};
    m_plan.textures = {reinterpret_cast<const Texture*>(
                           m_arguments.emplace_back(readBytes(m_launch.textures)).get()),
                       m_launch.textures.bytes / sizeof(Texture)};
    m_plan.cooperative = m_launch.cooperative;
    const std::span words(reinterpret_cast<Address*>(m_plan.arguments.data()),
                          m_plan.arguments.size() / sizeof(Address));
    m_kernel = std::bit_cast<const void*>(words[0]);
    for (const KeptParameter& parameter : readEntries<KeptParameter>(m_launch.parameters)) {
        const std::byte* copy = m_arguments.emplace_back(readBytes(parameter.contents)).get();
        m_plan.parameters.emplace_back(copy, parameter.contents.bytes);
        std::ranges::replace(words, parameter.address, addressOf(copy));
    }
}

void ReplayedLaunch::restore(const KeptAllocation& allocation) {
    constexpr std::size_t smallestMapped = std::size_t{1} << 20;
    // A __device__ variable is there already, as everything is on a restart.
    TrackedAllocation* known = m_session.memory.holding(allocation.address);
    std::byte* storage = known != nullptr ? known->storage : nullptr;
    if (allocation.kind == Storage::Allocated && allocation.contents.bytes >= smallestMapped) {
        storage = mapPiece(allocation.contents, storage);
    } else if (storage != nullptr) {
        readPiece(allocation.contents, storage);
    } else {
        storage = m_contents.emplace_back(readBytes(allocation.contents)).get();
    }
    if (known == nullptr || !known->openToKernel) {
        known = &m_session.memory.add({.address = allocation.address,
                                       .bytes = allocation.bytes,
                                       .storage = storage,
                                       .side = allocation.side,
                                       .kind = allocation.kind,
                                       .registered = allocation.registered,
                                       .watched = true,
                                       .padBytes = allocation.padBytes,
                                       .rows = allocation.rows});
        if (allocation.contents.bytes == 0) {
            m_session.memory.retire(*known, {});
        }
    }
}

void ReplayedLaunch::restart() {
    m_executor.endLaunch();
    for (const auto& [address, allocation] : m_allocations) {
        restore(allocation);
    }
    // The real run has recorded the allocations and reported the mistakes.
    for (const auto& [address, allocation] : m_session.memory.allocations()) {
        allocation->record = {.id = BlockId{0}, .described = true};
        allocation->blame.byCall = allocation->blame.byError = true;
    }
    m_nextMalloc = 0;
    m_findings.emplace(m_call, m_executor, m_history, *m_recorder);
    m_executor.beginInOrder(m_plan, *m_findings, {});
    m_executor.checkOnlyBounds();
}

const KeptAllocation* ReplayedLaunch::kept(const TrackedAllocation& allocation) const {
    const auto found = m_allocations.find(allocation.address);
    return found != m_allocations.end() ? &found->second : nullptr;
}

const void* ReplayedLaunch::tracedFormOf(const void* function) const {
    const std::span functions(m_program.functions, m_program.functionCount);
    const auto found = std::ranges::find(functions, function, &TracedFunction::plain);
    return found != functions.end() ? found->traced : function;
}

bool ReplayedLaunch::runBlock(std::uint64_t block, bool traced, Observer* observer) {
    const void* kernel = traced ? tracedFormOf(m_kernel) : m_kernel;
    std::memcpy(m_plan.arguments.data(), static_cast<const void*>(&kernel), sizeof kernel);
    m_observers[0] = observer;
    m_executor.setObservers(std::span(m_observers).first(observer != nullptr ? 1 : 0));
    return m_executor.runBlock(block);
}

void ReplayedLaunch::release(Address address) {
    if (TrackedAllocation* allocation = m_session.memory.liveAt(address)) {
        m_executor.checker().allocations().close(*allocation);
        m_session.memory.retire(*allocation, {});
    }
}

Address ReplayedLaunch::nextMalloc() {
    while (m_nextMalloc < m_mallocs.size() && m_mallocs[m_nextMalloc].block < m_executor.block()) {
        ++m_nextMalloc;
    }
    return m_nextMalloc < m_mallocs.size() ? m_mallocs[m_nextMalloc++].address : 0;
}

} // namespace strideview::runtime
