// Streams and events on the simulated device. Work is done as soon as it is queued, so a query
// always finds it finished, and counts as a wait.

#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/simulator/machine.h"

#include <chrono>

namespace strideview::runtime {
namespace {

struct Event {
    bool timed = true;
    StreamOrder::Clock clock{};
    std::optional<std::chrono::steady_clock::time_point> time{};
};

auto& events = *new std::map<cudaEvent_t, Event>;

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

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t cudaDeviceSynchronize() {
    return machine().answer([] { return machine().waitForAll(); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return machine().answer([&] {
        const cudaError_t status = create(stream);
        if (status == cudaSuccess) {
            machine().streams.create(addressOf(*stream), (flags & cudaStreamNonBlocking) == 0);
        }
        return status;
    });
}

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
    return withStream(handle, [](StreamOrder::Stream stream) {
        if (stream == 0) {
            return cudaErrorInvalidResourceHandle;
        }
        machine().streams.destroy(stream);
        return cudaSuccess;
    });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
    return withStream(handle, [](StreamOrder::Stream stream) { return machine().waitFor(stream); });
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
    return cudaStreamSynchronize(handle);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event, unsigned /*flags*/) {
    return withStream(handle, [event](StreamOrder::Stream stream) {
        return withEvent(event, [stream](const Event& awaited) {
            machine().streams.streamWaits(stream, awaited.clock);
            return cudaSuccess;
        });
    });
}

// A callback runs at once, on the calling thread. It may use the results of its stream's earlier
// work, so adding one counts as waiting for the stream.
cudaError_t cudaStreamAddCallback(cudaStream_t handle, cudaStreamCallback_t callback, void* data,
                                  unsigned /*flags*/) {
    const cudaError_t status = cudaStreamSynchronize(handle);
    callback(handle, status, data);
    return status;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t handle, cudaHostFn_t function, void* data) {
    const cudaError_t status = cudaStreamSynchronize(handle);
    if (status == cudaSuccess) {
        function(data);
    }
    return status;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    return machine().answer([&] {
        const cudaError_t status = create(event);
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
    return withStream(handle, [event](StreamOrder::Stream stream) {
        return withEvent(event, [stream](Event& recorded) {
            recorded.clock = machine().streams.record(stream);
            recorded.time = std::chrono::steady_clock::now();
            return cudaSuccess;
        });
    });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return withEvent(event, [](const Event& awaited) {
        machine().streams.hostWaits(awaited.clock);
        return machine().waited();
    });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return cudaEventSynchronize(event);
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
    return withEvent(start, [&](const Event& first) {
        return withEvent(end, [&](const Event& last) {
            if (milliseconds == nullptr || !first.time || !last.time || !first.timed ||
                !last.timed) {
                return milliseconds == nullptr ? cudaErrorInvalidValue
                                               : cudaErrorInvalidResourceHandle;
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
