// Streams and events on the simulated device. Work is done as soon as it is queued, so a query
// always finds it finished, and counts as a wait if the program looks at the answer.

#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/simulator/device_description.h"
#include "core/runtime/simulator/graphs.h"
#include "core/runtime/simulator/machine.h"

#include <chrono>

namespace strideview::runtime {
namespace {

struct Event {
    bool timed = true;
    StreamOrder::Clock clock{};
    std::optional<std::chrono::steady_clock::time_point> time{};
    Place recordedAt{};
    /// The event's own place in its stream, and that of the last launch before it.
    StreamOrder::Work work{};
    StreamOrder::Work launch{};
    /// If its time has been asked for too early, the suspicion of that, and the other event.
    ShadowByte askedEarly = neverWritten;
    cudaEvent_t askedFrom = nullptr;
};

auto& events = *new std::map<cudaEvent_t, Event>;

/// What a stream was created with. Its priority changes nothing.
struct StreamOptions {
    unsigned flags = 0;
    int priority = 0;
};

auto& streamOptions = *new std::map<StreamOrder::Stream, StreamOptions>;

/// Makes a handle for a stream or an event. Handles are never reused and point into no allocation,
/// so a destroyed one is always recognised.
template <class Handle>
cudaError_t create(Handle* answer) {
    static Address last = Address{4} << 40;
    if (answer == nullptr) {
        return cudaErrorInvalidValue;
    }
    *answer = std::bit_cast<Handle>(last += 64);
    machine().hostWrote(static_cast<void*>(answer), sizeof(Address));
    return cudaSuccess;
}

template <class Work>
cudaError_t withStream(cudaStream_t handle, const Work& work) {
    return machine().answer([&] {
        const std::optional<StreamOrder::Stream> stream = machine().streamOf(handle);
        return stream ? work(*stream) : cudaErrorInvalidResourceHandle;
    });
}

template <class Work>
cudaError_t withEvent(cudaEvent_t handle, const Work& work) {
    return machine().answer([&] {
        return events.contains(handle) ? work(events.at(handle)) : cudaErrorInvalidResourceHandle;
    });
}

/// Runs a callback at once, on the calling thread. It may use the results of its stream's earlier
/// work. The host may not, unless the callback has some means to tell it that it has run.
template <class Callback>
cudaError_t callBack(cudaStream_t handle, const Callback& callback) {
    if (const std::scoped_lock lock(machine().session.mutex); isCapturing(handle)) {
        return captureWork(handle,
                           [callback](cudaStream_t chosen) { return callBack(chosen, callback); });
    }
    if (machine().hostCanBeSignalled) {
        const cudaError_t status = cudaStreamSynchronize(handle);
        callback(status);
        return status;
    }
    return withStream(handle, [&](StreamOrder::Stream stream) {
        const cudaError_t status = machine().waited();
        machine().streams.callAfter(machine().streams.record(stream), [&] { callback(status); });
        return status;
    });
}

/// Returns whether the host may ask for the time up to this event. If it has not waited for it,
/// that is a finding, unless it goes on to ask again, as a program that polls does.
bool isReady(Event& event, cudaEvent_t start) {
    Machine& state = machine();
    FindingLog& findings = state.session.findings;
    if (event.askedFrom == start) {
        findings.withdraw(event.askedEarly);
        state.streams.hostWaits(event.clock);
    }
    if (state.streams.over(event.work)) {
        return true;
    }
    const auto launched = event.clock.find(event.launch.stream);
    Report report = eventNotReady(event.recordedAt, launched != event.clock.end() &&
                                                        event.launch.number <= launched->second &&
                                                        !state.streams.over(event.launch));
    report.place = CallStack(state.session.debug).place();
    event.askedEarly = findings.suspect(std::move(report));
    event.askedFrom = start;
    if (Suspicion* suspicion = findings.suspicion(event.askedEarly)) {
        suspicion->dueAtEnd = true;
    }
    return false;
}

/// The only flag for recording an event or waiting for one is for the capture of a graph.
cudaError_t refuseEventFlags(unsigned flags) {
    return machine().answer([flags] {
        return flags == cudaEventRecordExternal ? cudaErrorIllegalState : cudaErrorInvalidValue;
    });
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t cudaDeviceSynchronize() {
    return machine().answer([] {
        const cudaError_t refused = refuseDuringCapture("cudaDeviceSynchronize", true);
        return refused != cudaSuccess ? refused : machine().waitForAll();
    });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
    return machine().answer([&] {
        const cudaError_t status =
            flags <= cudaStreamNonBlocking ? create(stream) : cudaErrorInvalidValue;
        if (status == cudaSuccess) {
            machine().streams.create(addressOf(*stream), flags == cudaStreamDefault);
            streamOptions[addressOf(*stream)] = {flags,
                                                 std::clamp(priority, greatestStreamPriority, 0)};
        }
        return status;
    });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamGetFlags(cudaStream_t handle, unsigned* flags) {
    return withStream(handle, [flags](StreamOrder::Stream stream) {
        return storeAnswer(flags, streamOptions[stream].flags);
    });
}

cudaError_t cudaStreamGetPriority(cudaStream_t handle, int* priority) {
    return withStream(handle, [priority](StreamOrder::Stream stream) {
        return storeAnswer(priority, streamOptions[stream].priority);
    });
}

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
    return withStream(handle, [handle](StreamOrder::Stream stream) {
        if (stream == 0 || handle == cudaStreamPerThread) {
            return cudaErrorInvalidResourceHandle;
        }
        machine().streams.destroy(stream);
        streamOptions.erase(stream);
        return cudaSuccess;
    });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
    return withStream(handle, [handle](StreamOrder::Stream stream) {
        const cudaError_t refused = refuseDuringCapture("A wait for a stream", isCapturing(handle));
        return refused != cudaSuccess ? refused : machine().waitFor(stream);
    });
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
    return cudaStreamSynchronize(handle);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event, unsigned flags) {
    if (flags != cudaEventWaitDefault) {
        return refuseEventFlags(flags);
    }
    return withStream(handle, [=](StreamOrder::Stream stream) {
        return withEvent(event, [=](const Event& awaited) {
            if (const std::optional<cudaError_t> captured = captureEventWait(event, handle)) {
                return *captured;
            }
            machine().streams.streamWaits(stream, awaited.clock);
            return cudaSuccess;
        });
    });
}

cudaError_t cudaStreamAddCallback(cudaStream_t handle, cudaStreamCallback_t callback, void* data,
                                  unsigned /*flags*/) {
    return callBack(handle, [=](cudaError_t status) { callback(handle, status, data); });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t handle, cudaHostFn_t function, void* data) {
    return callBack(handle, [=](cudaError_t status) {
        if (status == cudaSuccess) {
            function(data);
        }
    });
}

/// The compiler pass registers this if the program has atomics, locks or the like.
void __sv_host_can_be_signalled(const void* /*nothing*/) {
    machine().hostCanBeSignalled = true;
}

/// The compiler pass puts this in the place of a query whose answer is dropped.
cudaError_t __sv_unread_query(const void* /*handle*/) {
    return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    return machine().answer([&] {
        const bool valid =
            flags < 2 * cudaEventInterprocess &&
            (flags & (cudaEventInterprocess | cudaEventDisableTiming)) != cudaEventInterprocess;
        const cudaError_t status = valid ? create(event) : cudaErrorInvalidValue;
        if (status == cudaSuccess) {
            events[*event].timed = (flags & cudaEventDisableTiming) == 0;
        }
        return status;
    });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return machine().answer([event] {
        return events.erase(event) == 1 ? cudaSuccess : cudaErrorInvalidResourceHandle;
    });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t handle) {
    return withStream(handle, [=](StreamOrder::Stream stream) {
        return withEvent(event, [=](Event& recorded) {
            if (const std::optional<cudaError_t> captured = captureEventRecord(event, handle)) {
                return *captured;
            }
            recorded.clock = machine().streams.record(stream);
            recorded.work = {stream, recorded.clock.at(stream)};
            recorded.launch = machine().lastLaunch;
            recorded.recordedAt = CallStack(machine().session.debug).place();
            recorded.askedFrom = nullptr;
            recorded.time = std::chrono::steady_clock::now();
            return cudaSuccess;
        });
    });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t handle, unsigned flags) {
    if (const std::scoped_lock lock(machine().session.mutex);
        flags == cudaEventRecordExternal && isCapturing(handle)) {
        return captureWork(handle, std::bind_front(cudaEventRecord, event));
    }
    return flags == cudaEventRecordDefault ? cudaEventRecord(event, handle)
                                           : refuseEventFlags(flags);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return withEvent(event, [event](const Event& awaited) {
        if (const std::optional<cudaError_t> refused = refuseCapturedEvent(event)) {
            return *refused;
        }
        machine().streams.hostWaits(awaited.clock);
        return machine().waited();
    });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return cudaEventSynchronize(event);
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
    return withEvent(start, [&](const Event& first) {
        return withEvent(end, [&](Event& last) {
            if (milliseconds == nullptr || !first.time || !last.time || !first.timed ||
                !last.timed) {
                return milliseconds == nullptr ? cudaErrorInvalidValue
                                               : cudaErrorInvalidResourceHandle;
            }
            if (!isReady(last, start)) {
                return cudaErrorNotReady;
            }
            noteOnce("the times between events are those of the simulation on this CPU, and say "
                     "nothing of a GPU's");
            *milliseconds =
                std::chrono::duration<float, std::milli>(*last.time - *first.time).count();
            machine().hostWrote(milliseconds, sizeof *milliseconds);
            return cudaSuccess;
        });
    });
}
}
