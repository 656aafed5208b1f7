// What the compiler pass calls from host code.

#include "core/runtime/recorder/endings.h"
#include "core/runtime/simulator/machine.h"

#include <cstring>
#include <sys/single_threaded.h>

namespace strideview::runtime {
namespace {

Session& session = machine().session;
/// The main thread's arrays, the latest last.
auto& stackArrays = *new std::vector<TrackedAllocation*>;

struct HostAccess {
    Address address;
    Address base;
    Site& site;
    std::size_t bytes;
    bool writes;
};

/// `allowed` is false where the bytes must not be touched. The allocation is null in unknown
/// memory.
struct Reached {
    TrackedAllocation* allocation;
    bool allowed;
};

/// Takes the session only in a program that has started threads.
class SessionGuard {
public:
    SessionGuard() : m_lock(session.mutex, std::defer_lock) {
        if (__libc_single_threaded == 0) [[unlikely]] {
            m_lock.lock();
        }
    }

private:
    std::unique_lock<std::recursive_mutex> m_lock;
};

template <class Word>
void raise(FindingKind kind, const HostAccess& access, TrackedAllocation* allocation,
           const Word& word) {
    const MemoryAccess made{"The host",     false,        access.writes,
                            access.address, access.bytes, allocation};
    reportHostAccess(kind, session.sources.placeOf(access.site.file, access.site.line), made,
                     [&] { return word(made); });
}

[[gnu::noinline]] Reached resolve(const HostAccess& access) {
    TrackedAllocation* allocation = session.memory.meantBy(access.address, access.base);
    if (allocation == nullptr || session.openCall != nullptr) {
        return {nullptr, true};
    }
    if (!allocation->hostMayTouch()) {
        crashOnAccess({"The host", false, access.writes, access.address, access.bytes, allocation});
    }
    if (!allocation->live) {
        raise(FindingKind::UseAfterFree, access, allocation, useAfterFree);
        return {nullptr, false};
    }
    if (!allocation->holds(access.address, access.bytes)) {
        if (!allocation->blamedAtCall && !session.findings.has(FindingKind::TableAsData)) {
            raise(FindingKind::OutOfBounds, access, allocation, outOfBounds);
        }
        return {nullptr, false};
    }
    if (allocation->symbol != nullptr) {
        raise(FindingKind::HostTouchesDevice, access, allocation, [&](MemoryAccess made) {
            made.address += allocation->symbol->address - allocation->address;
            made.allocation = allocation->symbol;
            return hostTouchesDevice(made);
        });
        return {nullptr, true};
    }
    // A volatile access is a program polling for the device on purpose.
    if (!allocation->openToHost && (access.site.flags & siteVolatile) == 0) {
        if (const auto clash = machine().pending.clashWith(
                *allocation, access.address - allocation->address, access.bytes, access.writes)) {
            raise(FindingKind::MissingSync, access, allocation, [&](const MemoryAccess& made) {
                return missingSync(made, clash->entry->name, clash->entry->place, clash->writes);
            });
        }
    }
    access.site.allocation = allocation;
    return {allocation, true};
}

[[gnu::always_inline]] inline Reached reach(const HostAccess& access) {
    TrackedAllocation* allocation = access.site.allocation;
    if (allocation != nullptr && allocation->openToHost &&
        allocation->holds(access.address, access.bytes) &&
        access.base - allocation->address <= allocation->bytes) [[likely]] {
        return {allocation, true};
    }
    return stackArrays.empty() && session.onMainStack(access.address) ? Reached{nullptr, true}
                                                                      : resolve(access);
}

[[gnu::noinline]] void useUnwritten(const HostAccess& access, TrackedAllocation& allocation) {
    const std::span<const ShadowByte> shadow(
        allocation.shadowAt(access.address - allocation.address), access.bytes);
    if (allocation.blamed || std::ranges::find(shadow, written) != shadow.end()) {
        return;
    }
    if (shadow.front() != neverWritten) {
        const Suspicion* suspicion = session.findings.suspicion(shadow.front());
        const TrackedAllocation* source =
            suspicion != nullptr ? session.memory.holding(suspicion->source) : nullptr;
        if (source == nullptr || !source->blamed) {
            session.findings.confirm(shadow.front());
        }
    } else if (allocation.side == Side::Managed && !session.faulted) {
        raise(FindingKind::Uninitialised, access, &allocation, neverWrittenRead);
    }
}

[[gnu::always_inline]] inline void noteWrite(TrackedAllocation& allocation, Address address,
                                             std::size_t bytes) {
    if (allocation.shadow) {
        ShadowByte* shadow = allocation.shadowAt(address - allocation.address);
        bytes == 4 ? std::memset(shadow, written, 4) : std::memset(shadow, written, bytes);
    }
    session.memory.noteWrite(allocation, address - allocation.address, bytes);
}

void* standIn() {
    alignas(64) static std::array<std::byte, 256> bytes;
    bytes = {};
    return bytes.data();
}

/// Of a bulk access that has been refused, the part that lies within its allocation.
std::size_t bytesAllowed(const Reached& reached, Address address, std::size_t bytes) {
    const TrackedAllocation* allocation =
        reached.allowed ? nullptr : session.memory.liveAt(address);
    return reached.allowed ? bytes
           : allocation != nullptr
               ? std::min(bytes, allocation->address + allocation->bytes - address)
               : 0;
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

void* __sv_host_load(void* address, void* base, Site* site) {
    const SessionGuard guard;
    const HostAccess access{addressOf(address), addressOf(base), *site, site->bytes, false};
    const auto [allocation, allowed] = reach(access);
    if (allocation != nullptr && allocation->shadow &&
        *allocation->shadowAt(access.address - allocation->address) != written &&
        (site->flags & siteOpaque) == 0) [[unlikely]] {
        useUnwritten(access, *allocation);
    }
    return allowed ? address : standIn();
}

void* __sv_host_store(void* address, void* base, Site* site) {
    const SessionGuard guard;
    const auto [allocation, allowed] =
        reach({addressOf(address), addressOf(base), *site, site->bytes, true});
    if (allocation != nullptr) {
        noteWrite(*allocation, addressOf(address), site->bytes);
    }
    return allowed ? address : standIn();
}

void __sv_host_copy(void* to, void* toBase, Site* toSite, void* from, void* fromBase,
                    Site* fromSite, std::size_t bytes) {
    if (bytes == 0) {
        return;
    }
    const SessionGuard guard;
    const HostAccess read{addressOf(from), addressOf(fromBase), *fromSite, bytes, false};
    const Reached source = reach(read);
    const Reached target = reach({addressOf(to), addressOf(toBase), *toSite, bytes, true});
    std::memmove(to, from,
                 bytesAllowed(target, addressOf(to), bytesAllowed(source, read.address, bytes)));
    const bool marked = source.allocation != nullptr && source.allocation->shadow;
    if (target.allocation == nullptr) {
        if (marked &&
            *source.allocation->shadowAt(read.address - source.allocation->address) != written) {
            useUnwritten(read, *source.allocation);
        }
        return;
    }
    if (marked) {
        target.allocation->keepShadow();
        std::memmove(target.allocation->shadowAt(addressOf(to) - target.allocation->address),
                     source.allocation->shadowAt(read.address - source.allocation->address), bytes);
        session.memory.noteWrite(*target.allocation, addressOf(to) - target.allocation->address,
                                 bytes);
    } else {
        noteWrite(*target.allocation, addressOf(to), bytes);
    }
}

void __sv_host_fill(void* to, void* base, Site* site, std::uint64_t byte, std::size_t bytes) {
    if (bytes == 0) {
        return;
    }
    const SessionGuard guard;
    const Reached target = reach({addressOf(to), addressOf(base), *site, bytes, true});
    std::memset(to, static_cast<int>(byte), bytesAllowed(target, addressOf(to), bytes));
    if (target.allocation != nullptr) {
        noteWrite(*target.allocation, addressOf(to), bytes);
    }
}

void __sv_host_read(void* address, void* base, Site* site, std::size_t bytes) {
    const SessionGuard guard;
    TrackedAllocation* allocation =
        bytes != 0 ? reach({addressOf(address), addressOf(base), *site, bytes, false}).allocation
                   : nullptr;
    if (allocation == nullptr || !allocation->shadow) {
        return;
    }
    const std::span<const ShadowByte> shadow(
        allocation->shadowAt(addressOf(address) - allocation->address), bytes);
    const auto suspected =
        std::ranges::find_if(shadow, [](ShadowByte mark) { return mark > excused; });
    if (suspected != shadow.end()) {
        useUnwritten({addressOf(address) + static_cast<std::size_t>(suspected - shadow.begin()),
                      addressOf(base), *site, 1, false},
                     *allocation);
    }
}

void __sv_host_escape(void* pointer) {
    const SessionGuard guard;
    if (TrackedAllocation* allocation = session.memory.liveAt(addressOf(pointer));
        allocation != nullptr && allocation->hostMayTouch()) {
        allocation->shadow.reset();
        session.memory.noteWrite(*allocation, 0, allocation->bytes);
    }
}

void __sv_stack_enter(void* address, std::size_t bytes) {
    if (bytes == 0 || !session.onMainStack(addressOf(address))) {
        return;
    }
    const SessionGuard guard;
    // Zeros, as on the heap: every run is the same, and a library's unseen writes can be told.
    std::memset(address, 0, bytes);
    stackArrays.push_back(&session.memory.add({.address = addressOf(address),
                                               .bytes = bytes,
                                               .storage = static_cast<std::byte*>(address),
                                               .shadow = allocateShadow(bytes),
                                               .kind = Storage::Stack,
                                               .watched = true,
                                               .padBytes = variablePadBytes}));
}

/// The arrays below `limit` have ended.
void __sv_stack_leave(void* limit) {
    if (!session.onMainStack(addressOf(limit))) {
        return;
    }
    const SessionGuard guard;
    for (; !stackArrays.empty() && stackArrays.back()->address < addressOf(limit);
         stackArrays.pop_back()) {
        if (TrackedAllocation& array = *stackArrays.back();
            array.live && array.kind == Storage::Stack) {
            session.memory.remove(array);
        }
    }
}
}
