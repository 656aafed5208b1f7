#include "core/runtime/simulator/machine.h"

#include "core/runtime/check/call_rules.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/recorder/endings.h"
#include "core/runtime/simulator/launcher.h"

#include <algorithm>

namespace strideview::runtime {
namespace {

/// No GPU of today grants a larger allocation.
constexpr std::size_t largestDeviceBytes = std::size_t{80} << 30;

// The machine has to take the place of the real GPU before the program's own constructors run.
[[maybe_unused]] const Machine& loaded = Machine::current();

} // namespace

Machine& Machine::current() {
    static Machine& machine = *new Machine;
    return machine;
}

Machine::Machine() {
    delete std::exchange(session.backend, this);
}

void Machine::noteFailure(cudaError_t status) {
    lastError = status;
    // A call that makes a step notes its own failure.
    if (session.openCall == nullptr && fault == cudaSuccess) {
        const Place place = CallStack(session.debug).place();
        const std::string_view function = session.callText.uncheckedCallAt(place);
        session.findings.failedCalls().add(
            FailedCall{std::string(function), cudaGetErrorName(status), place, function.empty()});
    }
}

cudaError_t Machine::waited() {
    pending.settle();
    clashes.settle();
    printed.show();
    unseenOutput.reset();
    return fault = comingFault;
}

cudaError_t Machine::waitForAll() {
    streams.hostWaitsForAll();
    return waited();
}

cudaError_t Machine::waitFor(StreamOrder::Stream stream) {
    streams.hostWaits(streams.record(stream));
    return waited();
}

std::optional<StreamOrder::Stream> Machine::streamOf(cudaStream_t handle) {
    const StreamOrder::Stream stream = handle == cudaStreamLegacy ? 0 : addressOf(handle);
    if (handle == cudaStreamPerThread) {
        streams.create(stream, true); // all threads of the host share this one
    }
    return streams.exists(stream) ? std::optional(stream) : std::nullopt;
}

Address Machine::allocate(Side side, std::size_t bytes) {
    if (bytes > largestDeviceBytes) {
        return 0;
    }
    session.claim(bytes);
    if (side == Side::Pinned) {
        clashes.forget(); // work that is queued after this waits for all that was queued before
    }
    const Address address = side == Side::Device ? m_addresses.allocate(bytes)
                                                 : session.heap.allocate(bytes, deviceAlignment);
    if (address == 0) {
        endAtLimit("the system has no more memory for it");
    }
    return address;
}

void Machine::release(const TrackedAllocation& allocation) {
    session.allocatedBytes -= allocation.bytes;
    usedKernelHeapBytes -= allocation.maker == Maker::Kernel ? allocation.bytes : 0;
    clashes.forget(allocation);
    streamAllocations.erase(allocation.address);
    if (allocation.side == Side::Device) {
        m_addresses.release(allocation.address);
    } else {
        session.heap.release(allocation.address, allocation.bytes);
    }
}

void Machine::hostWrote(const void* answer, std::size_t bytes) {
    if (TrackedAllocation* allocation = session.memory.liveAt(addressOf(answer));
        allocation != nullptr && allocation->holds(addressOf(answer), bytes)) {
        allocation->setShadow(addressOf(answer) - allocation->address, bytes, written);
        session.memory.noteWrite(*allocation, addressOf(answer) - allocation->address, bytes);
    }
}

void Machine::reset() {
    const std::scoped_lock lock(session.mutex);
    const bool failed = fault != cudaSuccess || waitForAll() != cudaSuccess;
    fault = comingFault = failed ? cudaErrorDevicesUnavailable : cudaSuccess;
    lastError = cudaSuccess;
    for (const auto& [address, allocation] : session.memory.allocations()) {
        if (allocation->live &&
            (allocation->maker == Maker::Cuda || allocation->maker == Maker::Kernel)) {
            release(*allocation);
        }
    }
    settings = {};
    m_variablesAreStale = !failed;
}

void Machine::restoreVariables() {
    m_variablesAreStale = false;
    for (const auto& [symbol, variable] : deviceVariables) {
        if (variable->constant || variable->side != Side::Device) {
            continue;
        }
        if (const auto first = firstValues.find(variable); first != firstValues.end()) {
            std::ranges::copy(first->second, variable->storage);
        } else {
            std::fill_n(variable->storage, variable->bytes, std::byte{});
        }
        hostWrote(variable->storage, variable->bytes);
    }
}

const ProgramKernel* Machine::kernelOf(const void* stub) const {
    const auto joined = stubs.find(stub);
    return joined != stubs.end() ? kernels.at(joined->second) : nullptr;
}

std::size_t Machine::sharedLimitOf(const void* stub) {
    if (kernelOf(stub) == nullptr) {
        return defaultSharedBytes;
    }
    return kernelSettings[stub].dynamicSharedBytes.value_or(
        defaultSharedBytes -
        std::min<std::size_t>(kernelOf(stub)->sharedBytes, defaultSharedBytes));
}

std::size_t Machine::launchBoundOf(const void* stub) {
    return kernelOf(stub) != nullptr ? kernelOf(stub)->mostThreads : 0;
}

Launcher& Machine::launcher() {
    if (m_launcher == nullptr) {
        m_launcher = new Launcher(*this);
    }
    return *m_launcher;
}

bool Machine::launchRunning() const {
    return m_launcher != nullptr && m_launcher->running();
}

LaunchProgress Machine::launchInterrupted() {
    return launchRunning() ? m_launcher->interrupt() : LaunchProgress();
}

void Machine::threadCrashed() {
    if (__sv_context != nullptr) {
        Executor::current().requireInOrder();
    }
}

void Machine::programEnds(Call& closing) {
    if (unseenOutput && !session.faulted) {
        closing.report(*unseenOutput);
    }
}

} // namespace strideview::runtime
