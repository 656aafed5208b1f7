// Launches, and the calls that wait for them.

#include "core/matrix/element.h"
#include "core/runtime/check/access_reports.h"
#include "core/runtime/check/call_rules.h"
#include "core/runtime/include/strideview/graph_api.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/recorder/endings.h"
#include "core/runtime/recorder/queued_work.h"
#include "core/runtime/recorder/symbols.h"

#include <cstring>
#include <fmt/core.h>

// CUDA 13 launches through these two. CUDA 12 and the simulator have neither.
extern "C" {
[[gnu::weak]] cudaError_t __cudaGetKernel(void** handle, const void* stub);
[[gnu::weak]] cudaError_t __cudaLaunchKernel(void* handle, dim3 grid, dim3 block, void** arguments,
                                             std::size_t sharedBytes, cudaStream_t stream);
}

namespace strideview::runtime {
namespace {

/// Taken at the <<< >>>: by the time of the launch, the innermost frame is the kernel's stub.
std::optional<CallStack>& launcher() {
    thread_local auto& stack = *new std::optional<CallStack>;
    return stack;
}

std::map<void*, const void*>& stubsByHandle() {
    static auto& stubs = *new std::map<void*, const void*>;
    return stubs;
}

std::string scalarText(const DataType& type, const std::byte* value) {
    return Element(type.scalar, value).shortText(12);
}

/// Adds the arguments to the step, and returns the allocations that they point into.
std::vector<TrackedAllocation*> describeArguments(Call& call, const void* stub, void** arguments) {
    Session& session = call.session();
    std::vector<TrackedAllocation*> allocations;
    for (const Declaration& parameter : session.debug.parametersOf(addressOf(stub))) {
        const auto* value = static_cast<const std::byte*>(*arguments++);
        if (!isPointer(parameter.type)) {
            const bool scalar =
                parameter.type != nullptr && parameter.type->kind == TypeKind::Scalar;
            call.argument(std::string(parameter.name),
                          scalar ? scalarText(*parameter.type, value) : "{…}");
            continue;
        }
        Address address = 0;
        std::memcpy(&address, value, sizeof address);
        call.argument("", call.pointerText(address));
        if (TrackedAllocation* allocation = session.memory.liveAt(address)) {
            if (allocation->data.type == nullptr && allocation->address == address) {
                allocation->data.type = parameter.type->target;
                allocation->record.described = false;
            }
            session.steps.show(*allocation);
            allocations.push_back(allocation);
            if (allocation->cudaArray && parameter.type->target != nullptr) {
                call.report(arrayAsPointer("The kernel", *allocation,
                                           "The kernel fails with cudaErrorIllegalAddress."));
            }
        }
    }
    return allocations;
}

/// Without hooks, what a kernel has changed is found by comparing.
void readBack(Session& session, const std::vector<TrackedAllocation*>& passed) {
    constexpr std::size_t mostCompared = 4096;
    std::size_t compared = 0;
    for (const auto& [address, allocation] : session.memory.allocations()) {
        if (!allocation->live || !allocation->kernelMayTouch() ||
            allocation->record.id == noBlock) {
            continue;
        }
        if (++compared > mostCompared) {
            noteOnce(
                "after a launch, only the first few thousand device allocations were read back");
            return;
        }
        const bool untouched = allocation->storage == nullptr &&
                               session.steps.contents().hashOf(*allocation, *session.backend) ==
                                   allocation->record.hash;
        if (!untouched || (allocation->shadow && std::ranges::count(passed, allocation) != 0)) {
            allocation->shadow.reset();
            allocation->record.hash = untouched ? 0 : allocation->record.hash;
            session.steps.recordIfChanged(*allocation, false);
        }
    }
}

/// The launch that has just been waited for is the one that failed.
void blameLaunch(Call& call, std::string_view kernel,
                 const std::vector<TrackedAllocation*>& passed) {
    Session& session = call.session();
    const auto status = static_cast<Status>(cudaPeekAtLastError());
    session.faulted = true;
    call.step().note =
        "The kernel fails. The launch itself has returned cudaSuccess; later calls get the error.";
    const auto onHost = std::ranges::find(passed, false, &TrackedAllocation::kernelMayTouch);
    if (!session.findings.anyError() &&
        (status == Status::IllegalAddress || status == Status::MisalignedAddress)) {
        call.report(faultOnGpu(kernel, status, onHost != passed.end() ? *onHost : nullptr));
    }
}

/// The runtime reads each argument from the address that the program has listed for it, so a device
/// pointer in that list crashes the program.
void checkArgumentArray(Session& session, const void* stub, void** arguments) {
    const std::size_t count = session.debug.parametersOf(addressOf(stub)).size();
    for (const void* argument : std::span(arguments, arguments != nullptr ? count : 0)) {
        if (TrackedAllocation* allocation = session.memory.liveAt(addressOf(argument));
            allocation != nullptr && !allocation->hostMayTouch()) {
            crashOnAccess(
                {"The launch, which needs the address of each argument and not its value,", false,
                 false, addressOf(argument), sizeof(Address), allocation});
        }
    }
}

/// Makes a launch with these arguments in this stream.
using RealLaunch = std::function<cudaError_t(void**, cudaStream_t)>;

cudaError_t recordLaunch(const void* stub, dim3 grid, dim3 block, void** arguments,
                         std::size_t sharedBytes, cudaStream_t stream, const RealLaunch& real) {
    Session& session = Session::current();
    const std::string name =
        session.enclosingCall ? std::string(session.enclosingCall->function) : kernelName(stub);
    LaunchShape shape{{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, sharedBytes};
    Call call(CallKind::Launch,
              fmt::format("{}<<<{}, {}{}>>>", name, dimensionsText(shape.grid),
                          dimensionsText(shape.block),
                          sharedBytes != 0 ? fmt::format(", {}", sharedBytes) : ""),
              launcher() ? *std::exchange(launcher(), {}) : CallStack(session.debug));
    addSymbols(session);
    call.catchUp();
    call.step().label = name;
    call.step().launch = Launch{shape.grid, shape.block};
    const std::vector<TrackedAllocation*> passed = describeArguments(call, stub, arguments);
    session.lastLaunch = std::make_shared<const PastLaunch>(
        PastLaunch{name,
                   call.place(),
                   {std::size_t{grid.x} * block.x, std::size_t{grid.y} * block.y,
                    std::size_t{grid.z} * block.z}});
    session.lastLaunchStep = session.steps.index();

    const cudaError_t status = real(arguments, stream);
    if (status == cudaSuccess && !session.backend->watchesAccesses()) {
        session.backend->drain() ? readBack(session, passed) : blameLaunch(call, name, passed);
    } else if (status != cudaSuccess && !session.faulted) {
        shape.sharedLimitBytes = session.backend->sharedLimitOf(stub);
        shape.boundThreads = session.backend->launchBoundOf(stub);
        if (std::optional<Report> report = checkLaunch(name, shape)) {
            call.report(std::move(*report));
            // What the kernel should have written is now never written, for a known reason.
            for (const auto& [address, known] : session.memory.allocations()) {
                known->blame.byError = true;
            }
        }
    }
    return call.finish(status);
}

cudaError_t launch(const void* stub, dim3 grid, dim3 block, void** arguments,
                   std::size_t sharedBytes, cudaStream_t stream, const RealLaunch& real) {
    Session& session = Session::current();
    const std::scoped_lock lock(session.mutex);
    if (!launcher()) {
        checkArgumentArray(session, stub, arguments);
    }
    const auto run = [=](void** values, cudaStream_t chosen) {
        const cudaError_t status =
            recordLaunch(stub, grid, block, values, sharedBytes, chosen, real);
        Session::current().backend->launchRecorded(chosen);
        return status;
    };
    if (!session.backend->captures(stream)) {
        return run(arguments, stream);
    }
    const AskedAt line(launcher() ? std::exchange(launcher(), {})->place() : Place());
    return queueOrCapture(kernelName(stub), stream, std::bind_front(real, arguments),
                          [run, kept = std::make_shared<KeptArguments>(stub, arguments)](
                              cudaStream_t chosen) { return run(kept->addresses(), chosen); });
}

/// The wait comes before the step, because a callback that it waits for may need the session.
cudaError_t waited(std::string_view function, cudaError_t status, const char* note) {
    Call call(CallKind::Other, function);
    call.session().backend->hostWaited();
    call.step().note = status == cudaSuccess ? note
                       : status >= cudaErrorStreamCaptureUnsupported
                           ? "Nothing can be waited for during a capture."
                           : "The call reports that earlier work on the device has failed.";
    return call.finish(status);
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

unsigned __wrap___cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t sharedBytes,
                                            cudaStream_t stream) {
    Session& session = Session::current();
    const std::scoped_lock lock(session.mutex);
    launcher().emplace(session.debug);
    return __cudaPushCallConfiguration(grid, block, sharedBytes, stream);
}

cudaError_t __wrap_cudaLaunchKernel(const void* stub, dim3 grid, dim3 block, void** arguments,
                                    std::size_t sharedBytes, cudaStream_t stream) {
    return launch(stub, grid, block, arguments, sharedBytes, stream,
                  [=](void** values, cudaStream_t chosen) {
                      return cudaLaunchKernel(stub, grid, block, values, sharedBytes, chosen);
                  });
}

cudaError_t __wrap_cudaLaunchCooperativeKernel(const void* stub, dim3 grid, dim3 block,
                                               void** arguments, std::size_t sharedBytes,
                                               cudaStream_t stream) {
    return launch(
        stub, grid, block, arguments, sharedBytes, stream, [=](void** values, cudaStream_t chosen) {
            return cudaLaunchCooperativeKernel(stub, grid, block, values, sharedBytes, chosen);
        });
}

// The simulated device makes a step of each of the graph's nodes. A real GPU shows only the
// results.
cudaError_t __wrap_cudaGraphLaunch(cudaGraphExec_t graph, cudaStream_t stream) {
    if (Session::current().backend->watchesAccesses()) {
        return cudaGraphLaunch(graph, stream);
    }
    Call call(CallKind::Other, "cudaGraphLaunch");
    Session& session = call.session();
    call.catchUp();
    const cudaError_t status = cudaGraphLaunch(graph, stream);
    if (status == cudaSuccess && session.backend->drain()) {
        readBack(session, {});
    }
    call.step().note = "All the work that the graph has captured runs.";
    return call.finish(status);
}

cudaError_t __wrap___cudaGetKernel(void** handle, const void* stub) {
    const cudaError_t status = __cudaGetKernel(handle, stub);
    const std::scoped_lock lock(Session::current().mutex);
    stubsByHandle()[*handle] = stub;
    return status;
}

cudaError_t __wrap___cudaLaunchKernel(void* handle, dim3 grid, dim3 block, void** arguments,
                                      std::size_t sharedBytes, cudaStream_t stream) {
    const std::scoped_lock lock(Session::current().mutex);
    return launch(stubsByHandle()[handle], grid, block, arguments, sharedBytes, stream,
                  [=](void** values, cudaStream_t chosen) {
                      return __cudaLaunchKernel(handle, grid, block, values, sharedBytes, chosen);
                  });
}

cudaError_t __wrap_cudaDeviceSynchronize() {
    return waited("cudaDeviceSynchronize", cudaDeviceSynchronize(),
                  "The host waits until all work on the device is over.");
}

cudaError_t __wrap_cudaStreamSynchronize(cudaStream_t stream) {
    return waited("cudaStreamSynchronize", cudaStreamSynchronize(stream),
                  "The host waits until the work in this stream is over.");
}

cudaError_t __wrap_cudaEventSynchronize(cudaEvent_t event) {
    return waited("cudaEventSynchronize", cudaEventSynchronize(event),
                  "The host waits until the work before this event is over.");
}
}
