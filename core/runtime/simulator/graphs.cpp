// Graphs by stream capture. A graph is the list of the captured calls, and a launch makes them
// again, in that order, in the launch's stream.

#include "core/runtime/simulator/graphs.h"

#include "core/base/text.h"
#include "core/runtime/include/strideview/graph_api.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/recorder/queued_work.h"
#include "core/runtime/simulator/machine.h"

#include <fmt/core.h>
#include <thread>

namespace strideview::runtime {
namespace {

struct GraphNode {

    Place place;
    StreamWork work;
};
using Graph = std::vector<GraphNode>;

/// For each stream, how many of the graph's nodes there were after the last of its own that is
/// known to come before some point.
using Predecessors = std::map<cudaStream_t, std::size_t>;

struct Capture {
    cudaStream_t origin;
    cudaStreamCaptureMode mode;
    Place place;
    std::thread::id thread = std::this_thread::get_id();
    bool invalid = false;
    Graph graph{};
    std::map<cudaStream_t, Predecessors> streams{};
    std::map<cudaEvent_t, Predecessors> events{};
};

auto& captures = *new std::map<cudaStream_t, Capture>;
auto& graphs = *new std::map<cudaGraph_t, Graph>;
auto& graphInstances = *new std::map<cudaGraphExec_t, Graph>;

Capture* captureOf(cudaStream_t stream) {
    for (auto& [origin, capture] : captures) {
        if (capture.streams.contains(stream)) {
            return &capture;
        }
    }
    return nullptr;
}

Capture* captureOf(cudaEvent_t event) {
    for (auto& [origin, capture] : captures) {
        if (capture.events.contains(event)) {
            return &capture;
        }
    }
    return nullptr;
}

cudaError_t reportCapture(cudaError_t status, std::string message, Cause cause,
                          Capture* spoilt = nullptr) {
    if (spoilt != nullptr && std::exchange(spoilt->invalid, true)) {
        return status;
    }
    Session& session = machine().session;
    Report report = withCause(
        {.kind = FindingKind::Graph,
         .message = std::move(message),
         .onGpu = fmt::format("The call returns {}{}.", cudaGetErrorName(status),
                              spoilt != nullptr ? ", and the capture gives no graph" : ""),
         .related = spoilt != nullptr ? std::vector{spoilt->place} : std::vector<Place>()},
        std::move(cause));
    if (session.openCall != nullptr) {
        session.openCall->report(std::move(report));
    } else {
        report.place = CallStack(session.debug).place();
        session.findings.add(report);
    }
    // What the graph should have written is now never written, for a known reason.
    for (const auto& [address, allocation] : session.memory.allocations()) {
        allocation->blame.byError = true;
    }
    return status;
}

template <class Handle>
cudaError_t addGraph(std::map<Handle, Graph>& all, Handle* answer, Graph graph) {
    static Address last = Address{5} << 40;
    if (answer == nullptr) {
        return cudaErrorInvalidValue;
    }
    const auto handle = std::bit_cast<Handle>(last += 64);
    all.emplace(handle, std::move(graph));
    *answer = handle;
    machine().hostWrote(static_cast<void*>(answer), sizeof(Address));
    return cudaSuccess;
}

template <class Handle, class Work>
cudaError_t withGraph(std::map<Handle, Graph>& all, Handle handle, const Work& work) {
    return machine().answer([&] {
        if (const auto found = all.find(handle); found != all.end()) {
            return work(found->second);
        }
        if (machine().session.findings.anyError()) {
            return cudaErrorInvalidValue;
        }
        return reportCapture(cudaErrorInvalidValue, "The call's handle stands for no graph.",
                             {"A call is given a graph that does not exist",
                              "The handle was never set, or the graph has been destroyed.",
                              "Call cudaStreamEndCapture and cudaGraphInstantiate first, and "
                              "destroy each graph only after its last use."});
    });
}

cudaError_t endCapture(cudaStream_t stream, cudaGraph_t* graph) {
    if (!captures.contains(stream)) {
        return machine().session.findings.anyError()
                   ? cudaErrorIllegalState
                   : reportCapture(cudaErrorIllegalState, "No capture has begun in this stream.",
                                   {"A capture is ended that has not begun",
                                    "A capture ends in the stream in which it began.",
                                    "Pass the stream that cudaStreamBeginCapture was given."});
    }
    Capture capture = std::move(captures.extract(stream).mapped());
    if (graph != nullptr) {
        storeAnswer<cudaGraph_t>(graph, nullptr);
    }
    if (capture.invalid) {
        return cudaErrorStreamCaptureInvalidated;
    }
    for (auto& [other, before] : capture.streams) {
        if (before[other] > capture.streams[stream][other]) {
            return reportCapture(
                cudaErrorStreamCaptureUnjoined,
                fmt::format("The first stream has not waited for the work on {}.",
                            lineText(capture.graph.at(before[other] - 1).place)),
                {"A captured stream is not joined to the first",
                 "Each stream that joins a capture must lead back to the stream in which it began.",
                 "Record an event after that work, and give it to cudaStreamWaitEvent for the "
                 "first stream."},
                &capture);
        }
    }
    return addGraph(graphs, graph, std::move(capture.graph));
}

} // namespace

bool isCapturing(cudaStream_t stream) {
    return captureOf(stream) != nullptr;
}

cudaError_t captureWork(cudaStream_t stream, StreamWork work) {
    return machine().answer([&] {
        Capture& capture = *captureOf(stream);
        if (capture.invalid) {
            return cudaErrorStreamCaptureInvalidated;
        }

        const Call* call = machine().session.openCall;
        capture.graph.push_back(
            {call != nullptr ? call->place() : CallStack(machine().session.debug).place(),
             std::move(work)});
        capture.streams[stream][stream] = capture.graph.size();
        return cudaSuccess;
    });
}

cudaError_t refuseDuringCapture(std::string_view function, bool waitsForCapture) {
    for (auto& [origin, capture] : captures) {
        if (waitsForCapture || capture.mode == cudaStreamCaptureModeGlobal ||
            (capture.mode == cudaStreamCaptureModeThreadLocal &&
             capture.thread == std::this_thread::get_id())) {
            return reportCapture(
                cudaErrorStreamCaptureUnsupported,
                fmt::format("{} is called during the capture that began on {}.", function,
                            lineText(capture.place)),
                {"This call is not allowed during a capture",
                 "Captured work does not run until the graph is launched, so nothing can wait for "
                 "it. Calls that allocate or free may have to wait too.",
                 "Move the call before cudaStreamBeginCapture or after cudaStreamEndCapture."},
                &capture);
        }
    }
    return cudaSuccess;
}

cudaError_t refuseBesideCapture(cudaStream_t stream) {
    for (auto& [origin, capture] : captures) {
        unsigned flags = 0;
        if ((stream == nullptr || stream == cudaStreamLegacy) &&
            cudaStreamGetFlags(origin, &flags) == cudaSuccess && flags == cudaStreamDefault) {
            return reportCapture(
                cudaErrorStreamCaptureImplicit,
                fmt::format("This work goes to the default stream, during the capture that began "
                            "on {}.",
                            lineText(capture.place)),
                {"The default stream is used during a capture",
                 "The default stream would have to wait for the captured one.",
                 "Give the captured stream to the launch, or to the Async form of the call."},
                &capture);
        }
    }
    return cudaSuccess;
}

std::optional<cudaError_t> captureEventRecord(cudaEvent_t event, cudaStream_t stream) {
    if (Capture* earlier = captureOf(event)) {
        earlier->events.erase(event);
    }
    Capture* capture = captureOf(stream);
    if (capture == nullptr) {
        return std::nullopt;
    }
    capture->events[event] = capture->streams[stream];
    return capture->invalid ? cudaErrorStreamCaptureInvalidated : cudaSuccess;
}

std::optional<cudaError_t> captureEventWait(cudaEvent_t event, cudaStream_t stream) {
    Capture* capture = captureOf(event);
    if (capture == nullptr) {
        return std::nullopt;
    }
    if (const cudaError_t refused = refuseBesideCapture(stream); refused != cudaSuccess) {
        return refused;
    }
    Predecessors& before = capture->streams[stream];
    for (const auto& [other, nodes] : capture->events[event]) {
        before[other] = std::max(before[other], nodes);
    }
    return cudaSuccess;
}

std::optional<cudaError_t> refuseCapturedEvent(cudaEvent_t event) {
    Capture* capture = captureOf(event);
    if (capture == nullptr) {
        return std::nullopt;
    }
    return reportCapture(cudaErrorCapturedEvent, "The event was recorded in a captured stream.",
                         {"The host waits for a captured event",
                          "Such an event only orders the graph's nodes, and never happens.",
                          "Record the event after cudaGraphLaunch, and wait for it there."},
                         capture);
}

} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
    return machine().answer([&] {
        const std::optional<StreamOrder::Stream> known = machine().streamOf(stream);
        if (!known || isCapturing(stream)) {
            return known ? cudaErrorIllegalState : cudaErrorInvalidResourceHandle;
        }
        if (*known == 0) {
            return reportCapture(
                cudaErrorStreamCaptureUnsupported,
                "cudaStreamBeginCapture is given the default stream.",
                {"The default stream cannot be captured", "It is tied to all other streams.",
                 "Capture a stream from cudaStreamCreate, and queue the work there."});
        }
        captures.emplace(stream, Capture{stream, mode, CallStack(machine().session.debug).place()})
            .first->second.streams[stream] = {};
        return cudaSuccess;
    });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
    return machine().answer([&] { return endCapture(stream, graph); });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
    const std::scoped_lock lock(machine().session.mutex);
    const Capture* capture = captureOf(stream);
    return storeAnswer(status, capture == nullptr ? cudaStreamCaptureStatusNone
                               : capture->invalid ? cudaStreamCaptureStatusInvalidated
                                                  : cudaStreamCaptureStatusActive);
}

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
    return machine().answer(
        [&] { return flags == 0 ? addGraph(graphs, graph, {}) : cudaErrorInvalidValue; });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t original) {
    return withGraph(graphs, original,
                     [clone](const Graph& graph) { return addGraph(graphs, clone, graph); });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t handle, cudaGraphNode_t* nodes, size_t* count) {
    return withGraph(graphs, handle, [&](Graph& graph) {
        if (nodes == nullptr || count == nullptr) {
            return storeAnswer(count, graph.size());
        }
        for (std::size_t index = 0; index < *count; ++index) {
            nodes[index] =
                index < graph.size() ? std::bit_cast<cudaGraphNode_t>(&graph[index]) : nullptr;
        }
        machine().hostWrote(static_cast<void*>(nodes), *count * sizeof(Address));
        return storeAnswer(count, std::min(*count, graph.size()));
    });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    return machine().answer(
        [graph] { return graphs.erase(graph) == 1 ? cudaSuccess : cudaErrorInvalidValue; });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* instance, cudaGraph_t handle,
                                 unsigned long long /*flags*/) {
    return withGraph(graphs, handle, [instance](const Graph& graph) {
        return addGraph(graphInstances, instance, graph);
    });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* instance, cudaGraph_t graph,
                                          unsigned long long flags) {
    return cudaGraphInstantiate(instance, graph, flags);
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t instance, cudaGraph_t handle,
                                cudaGraphExecUpdateResultInfo* info) {
    return withGraph(graphs, handle, [&](const Graph& graph) {
        // Programs try an update first, and instantiate the graph if that fails.
        const auto old = graphInstances.find(instance);
        const bool known = old != graphInstances.end();
        const bool alike = known && old->second.size() == graph.size();
        if (alike) {
            old->second = graph;
        }
        const cudaError_t stored =
            storeAnswer(info, {alike   ? cudaGraphExecUpdateSuccess
                               : known ? cudaGraphExecUpdateErrorTopologyChanged
                                       : cudaGraphExecUpdateError,
                               nullptr, nullptr});
        return alike ? stored : known ? cudaErrorGraphExecUpdateFailure : cudaErrorInvalidValue;
    });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t instance, cudaStream_t /*stream*/) {
    return withGraph(graphInstances, instance, [](const Graph&) { return cudaSuccess; });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t instance, cudaStream_t stream) {
    return withGraph(graphInstances, instance, [stream](const Graph& graph) {
        if (isCapturing(stream)) {
            return refuseDuringCapture("cudaGraphLaunch", true);
        }
        for (const GraphNode& node : graph) {
            const AskedAt line(node.place);
            if (const cudaError_t status = node.work(stream); status != cudaSuccess) {
                return status;
            }
        }
        return cudaSuccess;
    });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t instance) {
    return machine().answer([instance] {
        return graphInstances.erase(instance) == 1 ? cudaSuccess : cudaErrorInvalidValue;
    });
}
}
