// The wrappers round malloc, new, free, delete and their variants. The linker sends the program's
// own calls here, but not those that shared libraries make.

#include "core/runtime/check/call_rules.h"
#include "core/runtime/recorder/call.h"
#include "core/runtime/recorder/endings.h"
#include "core/runtime/recorder/first_contents.h"

#include <cstring>
#include <fmt/core.h>
#include <malloc.h>

extern "C" void __libc_free(void* pointer);
extern "C" void* __libc_realloc(void* pointer, std::size_t bytes);

namespace strideview::runtime {
namespace {

/// Only this many host allocations and frees become steps. Each needs the stack to be unwound, and
/// a program may make millions of them.
constexpr std::size_t mostHostSteps = 4000;
constexpr std::size_t usualAlignment = 16;

std::size_t hostCalls = 0;

bool mayBeStep(const Session& session) {
    if (++hostCalls == mostHostSteps) {
        noteOnce("only the first few thousand host allocations are steps; all were checked");
    }
    return hostCalls < mostHostSteps && session.openCall == nullptr;
}

void* allocate(std::string_view function, Maker maker, std::size_t bytes,
               std::size_t alignment = usualAlignment) {
    Session& session = Session::current();
    // Other threads get untracked memory. One of them may belong to the CUDA runtime, and would
    // deadlock on the session's lock if the call that holds the lock were waiting for it.
    if (!session.onMainStack(addressOf(&bytes))) {
        void* pointer = memalign(alignment, bytes);
        return pointer != nullptr && function == "calloc" ? std::memset(pointer, 0, bytes)
                                                          : pointer;
    }
    const std::scoped_lock lock(session.mutex);
    // A size this large comes from a negative number, and no system would grant it.
    if (bytes >= std::size_t{1} << 47) {
        session.findings.failedCalls().add(FailedAllocation{
            {std::string(function), "no memory", CallStack(session.debug).place(), true}, bytes});
        return nullptr;
    }
    session.claim(bytes);
    TrackedAllocation allocation{.address = session.heap.allocate(bytes, alignment),
                                 .bytes = bytes,
                                 .maker = maker,
                                 .watched = session.backend->watchesAccesses(),
                                 .padBytes = HostHeap::leastGapBytes};
    if (allocation.address == 0) {
        endAtLimit("the system has no more memory for it");
    }
    allocation.storage = std::bit_cast<std::byte*>(allocation.address);
    if (allocation.watched && function != "calloc" && bytes > 0) {
        allocation.shadow = ShadowBytes(bytes);
    }
    if (mayBeStep(session)) {
        Call call(CallKind::Allocate, function);
        call.look();
        call.argument("", fmt::format("{} B", bytes));
        call.noteMade(allocation);
        allocation.host.initialising = allocation.watched && maker != Maker::Malloc;
        if (function == "calloc" && bytes > 0) {
            allocation.host.stores.add(call.place(), 0, bytes);
            keepZeros(allocation);
        }
        call.step().label = fmt::format("{}, line {}", function, call.place().line);
        session.pendingAllocation = {allocation.address, std::move(call.step()), OutputMark::now()};
    }
    return session.memory.add(std::move(allocation)).storage;
}

void* allocateOrThrow(std::string_view function, Maker maker, std::size_t bytes) {
    void* pointer = allocate(function, maker, bytes);
    return pointer != nullptr ? pointer : throw std::bad_alloc();
}

void retire(Session& session, TrackedAllocation& allocation, Place place, bool byThisStep) {
    session.steps.showFreed(allocation, byThisStep);
    session.allocatedBytes -= allocation.bytes;
    session.memory.retire(allocation, place);
    session.heap.release(allocation.address, allocation.bytes);
}

/// Frees a pointer. `freer` is absent if a library has called free(), which may stand for delete or
/// delete[] as well, so that the choice of function is not checked.
void release(std::optional<Freer> freer, void* pointer) {
    Session& session = Session::current();
    const Address address = addressOf(pointer);
    std::unique_lock lock(session.mutex, std::defer_lock);
    if (session.onMainStack(addressOf(&address))) {
        lock.lock();
    } else if (!HostHeap::contains(address)) {
        __libc_free(pointer);
        return;
    } else if (!lock.try_lock()) {
        return;
    }
    TrackedAllocation* allocation = session.memory.near(address);
    if (allocation == nullptr && !session.onMainStack(address)) {
        if (!HostHeap::contains(address)) {
            __libc_free(pointer);
        }
        return;
    }
    const bool frees = allocation != nullptr && allocation->live &&
                       allocation->address == address && allocation->maker <= Maker::NewArray;
    const bool proper = frees && (!freer || !checkFree(*freer, address, allocation));
    if (proper && (allocation->record.id == noBlock || !mayBeStep(session))) {
        retire(session, *allocation,
               hostCalls < mostHostSteps ? CallStack(session.debug).place() : Place(), false);
        return;
    }
    Call call(CallKind::Free, nameOf(freer.value_or(Freer::Free)));
    call.look({allocation});
    call.catchUp();
    call.argument("", call.pointerText(address));
    if (!proper) {
        call.report(
            *checkFree(freer.value_or(Freer::Free), address, session.scope.allocationAt(address)));
    }
    if (frees) {
        call.noteDestructor(*allocation);
        retire(session, *allocation, call.place(), true);
        call.finish();
        return;
    }
    call.step().note = "The C library cannot take this pointer back.";
    call.finish(cudaErrorInvalidValue);
    endCrashed(fmt::format("{} was given a pointer that it cannot free",
                           nameOf(freer.value_or(Freer::Free))));
}

void* reallocate(void* pointer, std::size_t bytes) {
    Session& session = Session::current();
    void* moved = allocate("realloc", Maker::Malloc, bytes);
    if (moved == nullptr) {
        return nullptr;
    }
    const std::scoped_lock lock(session.mutex);
    if (const TrackedAllocation* old = session.memory.liveAt(addressOf(pointer));
        old != nullptr && old->hostMayTouch()) {
        const std::size_t kept = std::min(bytes, old->bytes);
        std::memcpy(moved, old->storage, kept);
        if (TrackedAllocation* allocation = session.memory.liveAt(addressOf(moved))) {
            allocation->setShadow(0, kept, written);
        }
    }
    release(Freer::Free, pointer);
    return moved;
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

void* __wrap_malloc(std::size_t bytes) {
    return allocate("malloc", Maker::Malloc, bytes);
}
void* __wrap_calloc(std::size_t count, std::size_t bytes) {
    return allocate("calloc", Maker::Malloc, saturatingMultiply(count, bytes));
}
void* __wrap_aligned_alloc(std::size_t alignment, std::size_t bytes) {
    return allocate("aligned_alloc", Maker::Malloc, bytes, std::max(alignment, usualAlignment));
}
int __wrap_posix_memalign(void** pointer, std::size_t alignment, std::size_t bytes) {
    *pointer =
        allocate("posix_memalign", Maker::Malloc, bytes, std::max(alignment, usualAlignment));
    return *pointer != nullptr ? 0 : ENOMEM;
}
void* __wrap_realloc(void* pointer, std::size_t bytes) {
    return pointer == nullptr || HostHeap::contains(addressOf(pointer))
               ? reallocate(pointer, bytes)
               : __libc_realloc(pointer, bytes);
}
void __wrap_free(void* pointer) {
    release(Freer::Free, pointer);
}

// These are the mangled names of operator new, new[], delete and delete[]. The last two have a form
// with a size and one without.
void* __wrap__Znwm(std::size_t bytes) {
    return allocateOrThrow("new", Maker::New, bytes);
}
void* __wrap__Znam(std::size_t bytes) {
    return allocateOrThrow("new[]", Maker::NewArray, bytes);
}
void __wrap__ZdlPv(void* pointer) {
    release(Freer::Delete, pointer);
}
void __wrap__ZdlPvm(void* pointer, std::size_t /*bytes*/) {
    release(Freer::Delete, pointer);
}
void __wrap__ZdaPv(void* pointer) {
    release(Freer::DeleteArray, pointer);
}
void __wrap__ZdaPvm(void* pointer, std::size_t /*bytes*/) {
    release(Freer::DeleteArray, pointer);
}

// These two replace the C library's functions for the whole process, because a library may free or
// resize memory that the program has allocated, as getline() and std::string do.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void free(void* pointer) noexcept {
    HostHeap::contains(addressOf(pointer)) ? release(std::nullopt, pointer) : __libc_free(pointer);
}
void* realloc(void* pointer, std::size_t bytes) noexcept {
    return HostHeap::contains(addressOf(pointer)) ? reallocate(pointer, bytes)
                                                  : __libc_realloc(pointer, bytes);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
}
