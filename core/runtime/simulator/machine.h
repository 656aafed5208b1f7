#pragma once

#include "core/device/address_space.h"
#include "core/runtime/hooks.h"
#include "core/runtime/recorder/call.h"
#include "core/runtime/simulator/pending_work.h"

namespace strideview::runtime {

inline constexpr std::size_t mostSharedBytes = 232448;

/// The state behind the simulated CUDA runtime.
class Machine : public DeviceBackend {
public:
    /// Never destroyed. Making it puts it in the place of a real GPU.
    static Machine& current();

    /// Runs an API call unless the device has faulted, and keeps a failure for cudaGetLastError().
    template <class Work>
    cudaError_t answer(const Work& work) {
        const std::scoped_lock lock(session.mutex);
        const cudaError_t status = fault != cudaSuccess ? fault : work();
        lastError = status != cudaSuccess ? status : lastError;
        return status;
    }

    /// After the host has waited: a kernel's fault is found out, and its output appears.
    cudaError_t waited();
    cudaError_t waitForAll();
    cudaError_t waitFor(StreamOrder::Stream stream);
    /// Nothing for a handle that is no stream.
    [[nodiscard]] std::optional<StreamOrder::Stream> streamOf(cudaStream_t handle) const;

    /// 0 where a GPU would have no room. Below that, the memory limit may end the run.
    Address allocate(Side side, std::size_t bytes);
    void release(const TrackedAllocation& allocation);
    /// A call has stored an answer, which no hook sees.
    void hostWrote(const void* answer, std::size_t bytes);

    [[nodiscard]] bool watchesAccesses() const override { return true; }
    std::byte* storageOf(Address address, std::size_t bytes) override {
        return m_addresses.reach(address, bytes);
    }
    bool deviceReaches(Address /*address*/) override { return false; }
    std::size_t sharedLimitOf(const void* stub) override;
    bool drain() override { return true; }
    void hostWaited() override {}
    void launchInterrupted() override;
    void programEnds(Call& closing) override;

    Session& session = Session::current();
    cudaError_t lastError = cudaSuccess;
    /// A kernel has failed. The host learns of it at its next wait, and from then on at every call.
    cudaError_t comingFault = cudaSuccess;
    cudaError_t fault = cudaSuccess;
    StreamOrder streams;
    PendingWork pending{session.memory, streams};

    /// What kernels have printed, and the first launch that did.
    std::string printed;
    std::optional<Report> unseenOutput;

    std::map<std::string_view, TrackedAllocation*> deviceVariables;
    std::vector<TrackedAllocation*> sharedVariables;
    std::map<const void*, const ProgramKernel*> kernels;
    /// By stub: what cudaFuncSetAttribute has allowed, and what the last launch's kernel declares.
    std::map<const void*, std::size_t> raisedSharedLimits;
    std::size_t staticSharedBytes = 0;
    /// By host stand-in.
    std::map<const void*, TrackedAllocation*> symbols;

private:
    Machine();

    AddressSpace m_addresses;
};

/// An allocation for a variable that the compiler pass has described.
TrackedAllocation allocationOf(const ProgramVariable& variable, Address address);

inline Machine& machine() {
    return Machine::current();
}

} // namespace strideview::runtime
