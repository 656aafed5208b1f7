#pragma once

#include "core/device/address_space.h"
#include "core/runtime/hooks.h"
#include "core/runtime/recorder/call.h"
#include "core/runtime/simulator/device_settings.h"
#include "core/runtime/simulator/kernel_output.h"
#include "core/runtime/simulator/pending_work.h"
#include "core/runtime/simulator/program_variables.h"
#include "core/runtime/simulator/stream_clashes.h"

namespace strideview::runtime {

class Launcher;
class ReplayedLaunch;

/// The state behind the simulated CUDA runtime.
class Machine : public DeviceBackend {
public:
    /// The one machine, which is never destroyed. It is the session's backend.
    static Machine& current();

    /// Runs an API call unless the device has faulted, and keeps a failure for cudaGetLastError().
    template <class Work>
    cudaError_t answer(const Work& work) {
        const std::scoped_lock lock(session.mutex);
        if (m_variablesAreStale) [[unlikely]] {
            restoreVariables();
        }
        const cudaError_t status = fault != cudaSuccess ? fault : work();
        if (status != cudaSuccess && status != cudaErrorNotReady) {
            noteFailure(status);
        }
        return status;
    }

    /// Call this when the host has waited: it learns of a kernel's fault, and sees its output.
    cudaError_t waited();
    cudaError_t waitForAll();
    cudaError_t waitFor(StreamOrder::Stream stream);
    /// Returns nothing for a handle that is not a stream.
    [[nodiscard]] std::optional<StreamOrder::Stream> streamOf(cudaStream_t handle);

    /// Returns 0 if a GPU would have no room. A smaller size may still end the run at its limit.
    Address allocate(Side side, std::size_t bytes);
    void release(const TrackedAllocation& allocation);
    /// Marks as written the bytes in which a call has stored its result, since no hook sees that.
    void hostWrote(const void* answer, std::size_t bytes);

    /// Does what cudaDeviceReset does.
    void reset();

    /// Returns null for a function that is no launch stub.
    [[nodiscard]] const ProgramKernel* kernelOf(const void* stub) const;
    Launcher& launcher();
    [[nodiscard]] bool launchRunning() const;

    [[nodiscard]] bool watchesAccesses() const override { return true; }
    std::byte* storageOf(Address address, std::size_t bytes) override {
        return m_addresses.reach(address, bytes);
    }
    bool deviceReaches(Address /*address*/) override { return false; }
    std::size_t sharedLimitOf(const void* stub) override;
    std::size_t launchBoundOf(const void* stub) override;
    bool drain() override { return true; }
    void hostWaited() override {}
    bool captures(cudaStream_t stream) override;
    cudaError_t capture(cudaStream_t stream, const StreamWork& work) override;
    void launchRecorded(cudaStream_t stream) override;
    LaunchProgress launchInterrupted() override;
    void threadCrashed() override;
    void programEnds(Call& closing) override;

    Session& session = Session::current();
    cudaError_t lastError = cudaSuccess;
    /// A kernel has failed. The host learns of it at its next wait, and from then on at every call.
    cudaError_t comingFault = cudaSuccess;
    cudaError_t fault = cudaSuccess;
    StreamOrder streams;
    PendingWork pending{session.memory, streams};
    StreamClashes clashes{streams};
    /// The latest launch's place in its stream.
    StreamOrder::Work lastLaunch;
    /// The program has atomics, locks or the like, with which a callback could wake the host.
    bool hostCanBeSignalled = false;
    /// The allocations that cudaMallocAsync has made.
    std::set<Address> streamAllocations;
    DeviceSettings settings;
    /// They are listed by launch stub.
    std::map<const void*, KernelSettings> kernelSettings;
    /// How much of the heap for malloc and new in kernels is in use.
    std::size_t usedKernelHeapBytes = 0;

    /// What kernels have printed since the last wait, and the finding to raise if there is no
    /// other.
    KernelOutput printed;
    std::optional<Report> unseenOutput;

    std::map<std::string_view, TrackedAllocation*> deviceVariables;
    /// What the device variables start with, unless that is zeros.
    std::map<const TrackedAllocation*, std::vector<std::byte>> firstValues;
    /// Every function that device code may call, and the kernel of each launch stub.
    std::map<const void*, const ProgramKernel*> kernels;
    std::map<const void*, const void*> stubs;
    /// The device variables, by the addresses of the stand-ins that host code has for them.
    std::map<const void*, TrackedAllocation*> symbols;
    /// This is set if the process is a replay.
    ReplayedLaunch* replayed = nullptr;

private:
    Machine();
    void noteFailure(cudaError_t status);
    void restoreVariables();

    AddressSpace m_addresses;
    /// After a reset, the variables get their first values back only when the device is used again.
    /// Most resets end a program, whose last picture should show its results.
    bool m_variablesAreStale = false;
    /// It is made for the first launch, and like the machine never destroyed.
    Launcher* m_launcher = nullptr;
};

inline Machine& machine() {
    return Machine::current();
}

/// Ends a query by storing its result in the program's variable. The only device is number 0.
template <class T>
cudaError_t storeAnswer(T* answer, const T& value, int device = 0) {
    return machine().answer([&] {
        if (device != 0 || answer == nullptr) {
            return device != 0 ? cudaErrorInvalidDevice : cudaErrorInvalidValue;
        }
        *answer = value;
        machine().hostWrote(static_cast<void*>(answer), sizeof value);
        return cudaSuccess;
    });
}

} // namespace strideview::runtime
