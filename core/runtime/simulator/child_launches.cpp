// Launches from kernels. Since CUDA 12 a parent cannot wait for its children, so it is a valid
// order to run each of them, with all of its own, after the parent's grid has ended.

#include "core/runtime/simulator/child_launches.h"

#include "core/runtime/executor/executor.h"
#include "core/runtime/executor/kernel_findings.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/recorder/queued_work.h"
#include "core/runtime/recorder/symbols.h"
#include "core/runtime/simulator/machine.h"

#include <cstring>
#include <fmt/core.h>

namespace strideview::runtime {
namespace {

struct ChildLaunch {
    const void* stub;
    dim3 grid;
    dim3 block;
    std::size_t sharedBytes;
    bool tail;
    Place place;
    std::unique_ptr<KeptArguments> arguments;
};

/// The value of cudaStreamTailLaunch.
constexpr Address tailStream = 3;

auto& newChildren = *new std::vector<ChildLaunch>;
/// The threads of the running grid whose last launch has failed.
auto& failedParents = *new std::set<std::uint64_t>;

/// Whether an argument points to the parent's local or shared memory.
bool passesOwnMemory(const void* stub, void** arguments) {
    for (const Declaration& parameter : machine().session.debug.parametersOf(addressOf(stub))) {
        Address address = 0;
        std::memcpy(&address, *arguments++, isPointer(parameter.type) ? sizeof address : 0);
        const TrackedAllocation* allocation = machine().session.memory.liveAt(address);
        if (Executor::current().stacks().contains(address) ||
            (allocation != nullptr && allocation->lastsForOneBlock())) {
            return true;
        }
    }
    return false;
}

Report childGetsOwnMemory(std::string_view thread, std::string_view kernel) {
    return {
        .kind = FindingKind::LaunchConfig,
        .title = "A child kernel is given its parent's local or shared memory",
        .message = fmt::format("{} passes {} a pointer to a local or __shared__ variable.", thread,
                               kernel),
        .why = "That memory belongs to one thread or block, and may be gone when the child runs.",
        .onGpu = "nvcc refuses the launch where it can tell. Otherwise the result is undefined.",
        .fix = "Pass the value itself, or keep the data in global memory."};
}

} // namespace

void runChildLaunches(cudaStream_t stream) {
    // The next launch is at the end. Only the outermost call works through them, since a kernel may
    // launch itself thousands of times over.
    static auto& due = *new std::vector<ChildLaunch>;
    static bool running = false;
    failedParents.clear();
    std::ranges::stable_partition(newChildren,
                                  [](const ChildLaunch& child) { return !child.tail; });
    std::move(newChildren.rbegin(), newChildren.rend(), std::back_inserter(due));
    newChildren.clear();
    if (std::exchange(running, true)) {
        return;
    }
    while (!due.empty() && machine().comingFault == cudaSuccess) {
        const ChildLaunch child = std::move(due.back());
        due.pop_back();
        const AskedAt line(child.place);
        __wrap_cudaLaunchKernel(child.stub, child.grid, child.block, child.arguments->addresses(),
                                child.sharedBytes, stream);
    }
    due.clear();
    running = false;
}

extern "C" {

void __sv_launch_child(const Site* site, const void* const* kernel, const dim3* sizes,
                       std::size_t sharedBytes, cudaStream_t stream, void** arguments) {
    Executor& executor = Executor::current();
    executor.requireInOrder();
    const void* stub = std::ranges::find_if(machine().stubs, [kernel](const auto& joined) {
                           return joined.second == *kernel;
                       })->first;
    const dim3 grid = sizes[0];
    const dim3 block = sizes[1];
    const LaunchShape shape{{grid.x, grid.y, grid.z},
                            {block.x, block.y, block.z},
                            sharedBytes,
                            machine().sharedLimitOf(stub),
                            machine().launchBoundOf(stub)};
    if (std::optional<Report> refusal = checkLaunch(kernelName(stub), shape)) {
        failedParents.insert(executor.gridThread());
        // A parent that has no work for a child often launches an empty grid, to no harm.
        if (shape.gridBlocks() != 0) {
            executor.findings().raiseFor(FindingKind::LaunchConfig, *site,
                                         [&](std::string_view) { return *refusal; });
        }
    } else if (machine().replayed != nullptr) {
        return;
    } else if (passesOwnMemory(stub, arguments)) {
        executor.findings().raiseFor(
            FindingKind::LaunchConfig, *site,
            [&](std::string_view thread) { return childGetsOwnMemory(thread, kernelName(stub)); });
        executor.findings().fail(cudaErrorIllegalAddress);
    } else {
        newChildren.push_back({stub, grid, block, sharedBytes, addressOf(stream) == tailStream,
                               executor.session().sources.placeOf(site->file, site->line),
                               std::make_unique<KeptArguments>(stub, arguments)});
    }
}

cudaError_t __sv_child_error(bool clears) {
    Executor& executor = Executor::current();
    executor.requireInOrder();
    const bool failed = clears ? failedParents.erase(executor.gridThread()) != 0
                               : failedParents.contains(executor.gridThread());
    return failed ? cudaErrorInvalidConfiguration : cudaSuccess;
}

const char* __sv_error_text(cudaError_t status, bool name) {
    Executor::current().requireInOrder();
    return name ? cudaGetErrorName(status) : cudaGetErrorString(status);
}
}

} // namespace strideview::runtime
