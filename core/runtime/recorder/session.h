#pragma once

#include "core/runtime/recorder/call_text.h"
#include "core/runtime/recorder/finding_log.h"
#include "core/runtime/recorder/host_heap.h"
#include "core/runtime/recorder/namer.h"

#include <csignal>
#include <mutex>
#include <set>

namespace strideview::runtime {

class Call;

/// A host allocation whose step has not been written yet. It is written at the next call, and only
/// if a variable turns out to point to the memory. That leaves out temporaries and the internal
/// allocations of strings and maps.
struct PendingAllocation {
    Address address = 0;
    Step step;
    OutputMark output;
};

/// A function of a library, such as Thrust, whose launch or allocation is listed as a call of it.
struct EnclosingCall {
    std::string_view function;
    /// The arguments to show: pointers, or else a size.
    std::vector<Address> pointers;
    std::optional<std::size_t> bytes{};
};

/// Everything that the recorder knows about the program that it has been loaded into.
struct Session {
    /// Returns the one session. It is made when the library is loaded and is never destroyed,
    /// because the program's static destructors may make CUDA calls too.
    static Session& current();

    explicit Session(channel::Setup given);

    /// Adds a new allocation's size to the program's total, and ends the run if that passes the
    /// memory limit.
    void claim(std::size_t bytes);
    [[nodiscard]] bool onMainStack(Address address) const {
        return stackTop - address < stackBytes;
    }

    channel::Setup setup;
    DeviceBackend* backend = new DeviceBackend;
    MemoryMap memory;
    HostHeap heap;
    Sources sources;
    CallText callText{sources};
    DebugInfo debug;
    Scope scope;
    Namer namer;
    StepWriter steps;
    FindingLog findings;

    /// Lets only one of the program's threads into the recorder at a time.
    std::recursive_mutex mutex;
    /// The call whose step is being built, or null between calls.
    Call* openCall = nullptr;
    /// While a graph's node or a kernel's child runs, this is the line that has asked for it.
    Place askedAt;
    std::optional<EnclosingCall> enclosingCall;
    std::optional<PendingAllocation> pendingAllocation;
    /// The latest launch, or null, and the number of its step.
    std::shared_ptr<const PastLaunch> lastLaunch;
    std::size_t lastLaunchStep = 0;
    /// The declarations of the variables that have been added to the trace.
    std::set<Dwarf_Off> shownVariables;
    std::size_t shownHostAllocations = 0;
    std::size_t allocatedBytes = 0;
    /// Whether a kernel has failed. Every later call then fails too, and raises no finding for
    /// that.
    bool faulted = false;
    volatile std::sig_atomic_t stopRequests = 0;
    Address stackTop = 0;
    std::size_t stackBytes = 0;
};

} // namespace strideview::runtime
