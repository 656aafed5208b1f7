#pragma once

#include "core/runtime/recorder/finding_log.h"
#include "core/runtime/recorder/host_heap.h"
#include "core/runtime/recorder/namer.h"

#include <csignal>
#include <mutex>
#include <set>

namespace strideview::runtime {

class Call;

/// A host allocation becomes a step only once a variable turns out to hold it, which leaves out
/// the temporaries and the insides of strings and maps.
struct PendingAllocation {
    Address address = 0;
    Step step;
    OutputMark output;
};

/// All that the recorder knows of the program that it is loaded into.
struct Session {
    /// Made when the library is loaded, and never destroyed: static destructors make calls too.
    static Session& current();

    explicit Session(channel::Setup given);

    /// Counts the program's live allocations against the limit, and ends the run if they pass it.
    void claim(std::size_t bytes);
    [[nodiscard]] bool onMainStack(Address address) const {
        return stackTop - address < stackBytes;
    }

    channel::Setup setup;
    DeviceBackend* backend = new DeviceBackend;
    MemoryMap memory;
    HostHeap heap;
    Sources sources;
    DebugInfo debug;
    Scope scope;
    Namer namer;
    StepWriter steps;
    FindingLog findings;

    /// One thread at a time is inside the recorder.
    std::recursive_mutex mutex;
    Call* openCall = nullptr;
    std::optional<PendingAllocation> pendingAllocation;
    /// The declarations whose variables have been brought into the picture.
    std::set<Dwarf_Off> shownVariables;
    std::size_t shownHostAllocations = 0;
    std::size_t allocatedBytes = 0;
    /// A kernel has failed, so every call does: there is nothing more to blame.
    bool faulted = false;
    volatile std::sig_atomic_t stopRequests = 0;
    Address stackTop = 0;
    std::size_t stackBytes = 0;
};

} // namespace strideview::runtime
