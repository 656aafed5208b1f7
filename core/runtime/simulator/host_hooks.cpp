// What the compiler pass calls from host code.

#include "core/runtime/simulator/host_hooks.h"

#include "core/runtime/recorder/endings.h"
#include "core/runtime/recorder/first_contents.h"
#include "core/runtime/recorder/suspect_results.h"
#include "core/runtime/simulator/machine.h"

#include <atomic>
#include <cstring>
#include <dlfcn.h>
#include <pthread.h>

namespace strideview::runtime {
namespace {

Session& session = machine().session;
/// The arrays on the main thread's stack, with the latest last.
auto& stackArrays = *new std::vector<TrackedAllocation*>;
/// The sites that remember an allocation, which is what lets their inlined checks pass an access.
auto& linkedSites = *new std::vector<HostSite*>;
/// The inlined checks take no lock, so no site remembers anything once this is set.
std::atomic<bool> programHasThreads = false;
/// Allocations by a hash of the 256 bytes in which they were last accessed. This serves a site that
/// goes from row to row of a jagged array, or of a vector of vectors, without a search.
std::array<TrackedAllocation*, std::size_t{1} << 14> recentAllocations{};

TrackedAllocation*& recentFor(Address address) {
    return recentAllocations[(address >> 8) * 0x9e37'79b9'7f4a'7c15 >> (64 - 14)];
}

void link(HostSite& site, TrackedAllocation& allocation) {
    if (!programHasThreads.load(std::memory_order_relaxed)) {
        if (site.allocation == nullptr) {
            linkedSites.push_back(&site);
        }
        site.allocation = &allocation;
    }
}

struct HostAccess {
    Address address;
    Address base;
    HostSite& hook;
    std::size_t bytes;
    bool writes;
};

/// `allowed` is false where the bytes must not be touched. The allocation is null in unknown
/// memory.
struct Reached {
    TrackedAllocation* allocation;
    bool allowed;
};

/// Locks the session, but only in a program that has started threads.
class SessionGuard {
public:
    SessionGuard() : m_lock(session.mutex, std::defer_lock) {
        if (programHasThreads.load(std::memory_order_relaxed)) [[unlikely]] {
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
    reportHostAccess(kind, session.sources.placeOf(access.hook.site.file, access.hook.site.line),
                     made, [&] { return word(made); });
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
        if (!allocation->blame.byCall && !session.findings.has(FindingKind::TableAsData)) {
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
    if (!allocation->openToHost && (access.hook.site.flags & siteVolatile) == 0) {
        if (const auto clash = machine().pending.clashWith(
                *allocation, access.address - allocation->address, access.bytes, access.writes)) {
            raise(FindingKind::MissingSync, access, allocation, [&](const MemoryAccess& made) {
                return missingSync(made, clash->entry->name, clash->entry->place, clash->writes);
            });
        }
    }
    allocation->shadow.resetIfAllWritten();
    recentFor(access.address) = allocation;
    link(access.hook, *allocation);
    return {allocation, true};
}

[[gnu::always_inline]] inline bool covers(const TrackedAllocation* allocation,
                                          const HostAccess& access) {
    return allocation != nullptr && allocation->openToHost &&
           allocation->holds(access.address, access.bytes) &&
           access.base - allocation->address <= allocation->bytes;
}

[[gnu::always_inline]] inline Reached reach(const HostAccess& access) {
    if (covers(access.hook.allocation, access)) [[likely]] {
        return {access.hook.allocation, true};
    }
    if (TrackedAllocation* recent = recentFor(access.address); covers(recent, access)) {
        recent->shadow.resetIfAllWritten();
        link(access.hook, *recent);
        return {recent, true};
    }
    return stackArrays.empty() && session.onMainStack(access.address) ? Reached{nullptr, true}
                                                                      : resolve(access);
}

[[gnu::noinline]] void useUnwritten(const HostAccess& access, TrackedAllocation& allocation) {
    const std::span<const ShadowByte> shadow(
        allocation.shadow.at(access.address - allocation.address), access.bytes);
    if (allocation.blame.byError || std::ranges::find(shadow, written) != shadow.end()) {
        return;
    }
    if (shadow.front() != neverWritten) {
        Suspicion* suspicion = session.findings.suspicion(shadow.front());
        if (suspicion != nullptr && suspicion->originOf) {
            // The finding names the element that is used, not the first that was never written.
            if (const std::string origin = suspicion->originOf(access.address); !origin.empty()) {
                suspicion->event.finding.message = neverWrittenCopyText(origin);
            }
        }
        const TrackedAllocation* source =
            suspicion != nullptr ? session.memory.holding(suspicion->source) : nullptr;
        if (source == nullptr || !source->blame.byError) {
            session.findings.confirm(shadow.front());
        }
    } else if (allocation.side == Side::Managed && !session.faulted) {
        raise(FindingKind::Uninitialised, access, &allocation, neverWrittenRead);
    }
}

/// The line of the user's that a site's stores are put down to.
Place storingLine(HostSite& site) {
    // All threads share the one caller, so it tells nothing once there are several.
    HostSite* line = site.site.file != nullptr                           ? &site
                     : programHasThreads.load(std::memory_order_relaxed) ? nullptr
                                                                         : __sv_host_caller;
    if (line == nullptr) {
        return {};
    }
    if (line->sourceName == nullptr) {
        line->sourceName = session.sources.placeOf(line->site.file, line->site.line).file;
    }
    return {line->sourceName, line->site.line};
}

/// Notes that the site is about to store these bytes, for the trace.
void noteStore(TrackedAllocation& allocation, HostSite& site, Address address, std::size_t bytes) {

    const Place line = storingLine(site);
    if (allocation.host.initialising && (site.site.flags & siteInitialises) == 0 &&
        (site.site.file != nullptr || line != allocation.lines.made)) [[unlikely]] {
        keepFirstContents(allocation);
    }
    site.stored = &allocation.host.stores.add(line, address - allocation.address, bytes);
    site.storedVersion = allocation.host.stores.version();
    site.caller = __sv_host_caller;
    session.memory.noteWrite(allocation, address - allocation.address, bytes);
}

[[gnu::always_inline]] inline void noteStrides(TrackedAllocation* allocation, const HostSite& site,
                                               std::uint64_t strides) {
    if (strides != 0 && allocation != nullptr && allocation->host.strides != strides) {
        allocation->host.strides = strides;
        session.steps.shapes().noteHostIndex(*allocation, {strides, site.site.line});
    }
}

[[gnu::always_inline]] inline void markWritten(TrackedAllocation& allocation, Address address,
                                               std::size_t bytes) {
    if (allocation.shadow) {
        ShadowByte* shadow = allocation.shadow.at(address - allocation.address);
        bytes == 4 ? std::memset(shadow, written, 4) : std::memset(shadow, written, bytes);
    }
}

/// Where a refused access is made instead. Loads find zeros there, and stores harm nothing.
void* scratchArea() {
    alignas(64) static std::array<std::byte, 256> bytes;
    bytes = {};
    return bytes.data();
}

bool startsUnwritten(const TrackedAllocation& allocation, Address address) {
    return allocation.shadow && *allocation.shadow.at(address - allocation.address) != written;
}

[[gnu::noinline]] void* checkLoad(void* address, void* base, HostSite& site,
                                  std::uint64_t strides) {
    const SessionGuard guard;
    const HostAccess access{addressOf(address), addressOf(base), site, site.site.bytes, false};
    const auto [allocation, allowed] = reach(access);
    noteStrides(allocation, site, strides);
    if (allocation != nullptr && startsUnwritten(*allocation, access.address) &&
        (site.site.flags & siteOpaque) == 0) [[unlikely]] {
        useUnwritten(access, *allocation);
    }
    return allowed ? address : scratchArea();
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

extern "C" {

HostSite* __sv_host_caller = nullptr;

/// This takes the place of the C library's function for the program and all its libraries.
// NOLINTNEXTLINE(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*start)(void*),
                   void* argument) noexcept {
    // While the program's only thread is in a launch, a new thread is a worker, and runs no host
    // code.
    if (!programHasThreads && !machine().launchRunning()) {
        programHasThreads = true;
        for (HostSite* site : linkedSites) {
            site->allocation = nullptr;
        }
    }
    static const auto real =
        reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
    return real(thread, attributes, start, argument);
}

void* __sv_host_load(void* address, void* base, HostSite* site, std::uint64_t strides) {
    const HostAccess access{addressOf(address), addressOf(base), *site, site->site.bytes, false};
    // Code that is not optimised comes here for every load, and a walk down a column of a jagged
    // array for every row, so those two cases are kept short.
    if (TrackedAllocation* last = site->allocation) {
        last = covers(last, access) ? last : recentFor(access.address);
        if (covers(last, access) && !startsUnwritten(*last, access.address) &&
            (strides == 0 || strides == last->host.strides)) {
            site->allocation = last;
            return address;
        }
    }
    return checkLoad(address, base, *site, strides);
}

void* __sv_host_store(void* address, void* base, HostSite* site, std::uint64_t strides) {
    const SessionGuard guard;
    const auto [allocation, allowed] =
        reach({addressOf(address), addressOf(base), *site, site->site.bytes, true});
    if (allocation != nullptr) {
        noteStrides(allocation, *site, strides);
        if (site->storedVersion == allocation->host.stores.version() &&
            (site->site.file != nullptr || site->caller == __sv_host_caller)) {
            site->stored->widen(addressOf(address) - allocation->address, site->site.bytes);
        } else {
            noteStore(*allocation, *site, addressOf(address), site->site.bytes);
        }
        markWritten(*allocation, addressOf(address), site->site.bytes);
    }
    return allowed ? address : scratchArea();
}

void __sv_host_copy(void* to, void* toBase, HostSite* toSite, void* from, void* fromBase,
                    HostSite* fromSite, std::size_t bytes, std::uint64_t toStrides,
                    std::uint64_t fromStrides) {
    if (bytes == 0) {
        return;
    }
    const SessionGuard guard;
    const HostAccess read{addressOf(from), addressOf(fromBase), *fromSite, bytes, false};
    const Reached source = reach(read);
    const Reached target = reach({addressOf(to), addressOf(toBase), *toSite, bytes, true});
    noteStrides(source.allocation, *fromSite, fromStrides);
    noteStrides(target.allocation, *toSite, toStrides);
    if (target.allocation != nullptr) {
        noteStore(*target.allocation, *toSite, addressOf(to), bytes);
    }
    std::memmove(to, from,
                 bytesAllowed(target, addressOf(to), bytesAllowed(source, read.address, bytes)));
    const bool hasShadow = source.allocation != nullptr && source.allocation->shadow;
    if (target.allocation == nullptr) {
        if (hasShadow &&
            *source.allocation->shadow.at(read.address - source.allocation->address) != written) {
            useUnwritten(read, *source.allocation);
        }
        return;
    }
    if (hasShadow) {
        target.allocation->keepShadow();
        std::memmove(target.allocation->shadow.at(addressOf(to) - target.allocation->address),
                     source.allocation->shadow.at(read.address - source.allocation->address),
                     bytes);
    } else {
        markWritten(*target.allocation, addressOf(to), bytes);
    }
}

void __sv_host_fill(void* to, void* base, HostSite* site, std::uint64_t byte, std::size_t bytes) {
    if (bytes == 0) {
        return;
    }
    const SessionGuard guard;
    const Reached target = reach({addressOf(to), addressOf(base), *site, bytes, true});
    if (target.allocation != nullptr) {
        noteStore(*target.allocation, *site, addressOf(to), bytes);
        markWritten(*target.allocation, addressOf(to), bytes);
    }
    std::memset(to, static_cast<int>(byte), bytesAllowed(target, addressOf(to), bytes));
}

void __sv_host_read(void* address, void* base, HostSite* site, std::size_t bytes) {
    const SessionGuard guard;
    TrackedAllocation* allocation =
        bytes != 0 ? reach({addressOf(address), addressOf(base), *site, bytes, false}).allocation
                   : nullptr;
    if (allocation == nullptr || !allocation->shadow) {
        return;
    }
    const std::span<const ShadowByte> shadow(
        allocation->shadow.at(addressOf(address) - allocation->address), bytes);
    const auto suspected =
        std::ranges::find_if(shadow, [](ShadowByte byte) { return byte > excused; });
    if (suspected != shadow.end()) {
        useUnwritten({addressOf(address) + static_cast<std::size_t>(suspected - shadow.begin()),
                      addressOf(base), *site, 1, false},
                     *allocation);
    }
}

/// A function is about to return a reference to an element, for its caller to read or write.
void __sv_host_index(void* pointer, HostSite* site, std::uint64_t strides) {
    const Address address = addressOf(pointer);
    const auto holds = [address](const TrackedAllocation* known) {
        return known != nullptr && known->holds(address);
    };
    if (holds(site->allocation) && site->allocation->host.strides == strides) [[likely]] {
        return;
    }
    const SessionGuard guard;
    TrackedAllocation*& recent = recentFor(address);
    recent = holds(recent) ? recent : session.memory.liveAt(address);
    if (recent != nullptr) {
        link(*site, *recent);
        noteStrides(recent, *site, strides);
    }
}

void __sv_host_escape(void* pointer) {
    const SessionGuard guard;
    if (TrackedAllocation* allocation = session.memory.liveAt(addressOf(pointer));
        allocation != nullptr && allocation->hostMayTouch()) {
        keepFirstContents(*allocation);
        resultsEnd(session, *allocation);
        allocation->shadow.reset();
        session.memory.noteWrite(*allocation, 0, allocation->bytes);
    }
}

/// A library is about to read at most this many bytes of input to the address.
void __sv_host_input(void* pointer, HostSite* site, std::size_t bytes) {
    const SessionGuard guard;
    const Address address = addressOf(pointer);
    if (TrackedAllocation* allocation = session.memory.liveAt(address);
        allocation != nullptr && allocation->hostMayTouch() && bytes != 0) {
        noteStore(*allocation, *site, address,
                  std::min(bytes, allocation->address + allocation->bytes - address));
    }
}

void __sv_stack_enter(void* address, std::size_t bytes) {
    if (bytes == 0 || !session.onMainStack(addressOf(address))) {
        return;
    }
    const SessionGuard guard;
    // As on the heap, zeros make every run the same, and show where a library has written.
    std::memset(address, 0, bytes);
    stackArrays.push_back(&session.memory.add({.address = addressOf(address),
                                               .bytes = bytes,
                                               .storage = static_cast<std::byte*>(address),
                                               .shadow = ShadowBytes(bytes),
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
} // namespace strideview::runtime
