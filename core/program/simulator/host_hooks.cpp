// What the compiler pass calls from host code.

#include "core/program/recorder/endings.h"
#include "core/program/simulator/machine.h"

#include <cstring>
#include <sys/single_threaded.h>

namespace strideview {
namespace {

Machine& machine = Machine::current();
Session& session = machine.session;
/// The main thread's arrays, the latest last.
auto& stackArrays = *new std::vector<MemoryBlock*>;

struct HostAccess {
    Address address;
    Address base;
    Site& site;
    std::size_t bytes;
    bool writes;
};

/// `allowed` is false where the bytes must not be touched. The block is null in unknown memory.
struct Reached {
    MemoryBlock* block;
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
void raise(FindingKind kind, const HostAccess& access, MemoryBlock* block, const Word& word) {
    const Touch touch{"The host", false, access.writes, access.address, access.bytes, block};
    reportHostAccess(kind, session.sources.placeOf(access.site.file, access.site.line), touch,
                     [&] { return word(touch); });
}

[[gnu::noinline]] Reached resolve(const HostAccess& access) {
    MemoryBlock* block = session.memory.meantBy(access.address, access.base);
    if (block == nullptr || session.openCall != nullptr) {
        return {nullptr, true};
    }
    if (!block->hostMayTouch()) {
        crashOnAccess({"The host", false, access.writes, access.address, access.bytes, block});
    }
    if (!block->live) {
        raise(FindingKind::UseAfterFree, access, block, useAfterFree);
        return {nullptr, false};
    }
    if (!block->holds(access.address, access.bytes)) {
        if (!block->blamedAtCall && !session.findings.has(FindingKind::TableAsData)) {
            raise(FindingKind::OutOfBounds, access, block, outOfBounds);
        }
        return {nullptr, false};
    }
    if (block->symbol != nullptr) {
        raise(FindingKind::HostTouchesDevice, access, block, [&](Touch touch) {
            touch.address += block->symbol->address - block->address;
            touch.block = block->symbol;
            return hostTouchesDevice(touch);
        });
        return {nullptr, true};
    }
    // A volatile access is a program polling for the device on purpose.
    if (!block->openToHost && (access.site.flags & siteVolatile) == 0) {
        if (const auto clash = machine.pending.clashWith(*block, access.address - block->address,
                                                         access.bytes, access.writes)) {
            raise(FindingKind::MissingSync, access, block, [&](const Touch& touch) {
                return missingSync(touch, clash->entry->name, clash->entry->place, clash->writes);
            });
        }
    }
    access.site.block = block;
    return {block, true};
}

[[gnu::always_inline]] inline Reached reach(const HostAccess& access) {
    MemoryBlock* block = access.site.block;
    if (block != nullptr && block->openToHost && block->holds(access.address, access.bytes) &&
        access.base - block->address <= block->bytes) [[likely]] {
        return {block, true};
    }
    return stackArrays.empty() && session.onMainStack(access.address) ? Reached{nullptr, true}
                                                                      : resolve(access);
}

[[gnu::noinline]] void useUnwritten(const HostAccess& access, MemoryBlock& block) {
    const std::span<const Mark> marks(block.markAt(access.address - block.address), access.bytes);
    if (block.blamed || std::ranges::find(marks, written) != marks.end()) {
        return;
    }
    if (marks.front() != neverWritten) {
        const Suspicion* suspicion = session.findings.suspicion(marks.front());
        const MemoryBlock* source =
            suspicion != nullptr ? session.memory.holding(suspicion->source) : nullptr;
        if (source == nullptr || !source->blamed) {
            session.findings.confirm(marks.front());
        }
    } else if (block.side == Side::Managed && !session.faulted) {
        raise(FindingKind::Uninitialised, access, &block, neverWrittenRead);
    }
}

[[gnu::always_inline]] inline void noteWrite(MemoryBlock& block, Address address,
                                             std::size_t bytes) {
    if (block.marks) {
        Mark* marks = block.markAt(address - block.address);
        bytes == 4 ? std::memset(marks, written, 4) : std::memset(marks, written, bytes);
    }
    session.memory.noteWrite(block, address - block.address, bytes);
}

void* standIn() {
    alignas(64) static std::array<std::byte, 256> bytes;
    bytes = {};
    return bytes.data();
}

/// Of a bulk access that has been refused, the part that lies within its block.
std::size_t bytesAllowed(const Reached& reached, Address address, std::size_t bytes) {
    const MemoryBlock* block = reached.allowed ? nullptr : session.memory.liveAt(address);
    return reached.allowed    ? bytes
           : block != nullptr ? std::min(bytes, block->address + block->bytes - address)
                              : 0;
}

} // namespace
} // namespace strideview

using namespace strideview;

extern "C" {

void* __sv_host_load(void* address, void* base, Site* site) {
    const SessionGuard guard;
    const HostAccess access{addressOf(address), addressOf(base), *site, site->bytes, false};
    const auto [block, allowed] = reach(access);
    if (block != nullptr && block->marks &&
        *block->markAt(access.address - block->address) != written &&
        (site->flags & siteOpaque) == 0) [[unlikely]] {
        useUnwritten(access, *block);
    }
    return allowed ? address : standIn();
}

void* __sv_host_store(void* address, void* base, Site* site) {
    const SessionGuard guard;
    const auto [block, allowed] =
        reach({addressOf(address), addressOf(base), *site, site->bytes, true});
    if (block != nullptr) {
        noteWrite(*block, addressOf(address), site->bytes);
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
    const bool marked = source.block != nullptr && source.block->marks;
    if (target.block == nullptr) {
        if (marked && *source.block->markAt(read.address - source.block->address) != written) {
            useUnwritten(read, *source.block);
        }
        return;
    }
    if (marked) {
        target.block->keepMarks();
        std::memmove(target.block->markAt(addressOf(to) - target.block->address),
                     source.block->markAt(read.address - source.block->address), bytes);
        session.memory.noteWrite(*target.block, addressOf(to) - target.block->address, bytes);
    } else {
        noteWrite(*target.block, addressOf(to), bytes);
    }
}

void __sv_host_fill(void* to, void* base, Site* site, std::uint64_t byte, std::size_t bytes) {
    if (bytes == 0) {
        return;
    }
    const SessionGuard guard;
    const Reached target = reach({addressOf(to), addressOf(base), *site, bytes, true});
    std::memset(to, static_cast<int>(byte), bytesAllowed(target, addressOf(to), bytes));
    if (target.block != nullptr) {
        noteWrite(*target.block, addressOf(to), bytes);
    }
}

void __sv_host_read(void* address, void* base, Site* site, std::size_t bytes) {
    const SessionGuard guard;
    MemoryBlock* block =
        bytes != 0 ? reach({addressOf(address), addressOf(base), *site, bytes, false}).block
                   : nullptr;
    if (block == nullptr || !block->marks) {
        return;
    }
    const std::span<const Mark> marks(block->markAt(addressOf(address) - block->address), bytes);
    const auto suspected = std::ranges::find_if(marks, [](Mark mark) { return mark > excused; });
    if (suspected != marks.end()) {
        useUnwritten({addressOf(address) + static_cast<std::size_t>(suspected - marks.begin()),
                      addressOf(base), *site, 1, false},
                     *block);
    }
}

void __sv_host_escape(void* pointer) {
    const SessionGuard guard;
    if (MemoryBlock* block = session.memory.liveAt(addressOf(pointer));
        block != nullptr && block->hostMayTouch()) {
        block->marks.reset();
        session.memory.noteWrite(*block, 0, block->bytes);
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
                                               .marks = allocateShadow(bytes),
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
        if (MemoryBlock& array = *stackArrays.back(); array.live && array.kind == Storage::Stack) {
            session.memory.remove(array);
        }
    }
}
}
