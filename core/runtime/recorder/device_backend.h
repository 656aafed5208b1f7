#pragma once

#include "core/runtime/check/tracked_allocation.h"
#include "core/runtime/include/strideview/runtime_types.h"

#include <functional>
#include <span>

namespace strideview::runtime {

class Call;

/// Work that can be queued in any stream.
using StreamWork = std::function<cudaError_t(cudaStream_t)>;

/// How far a launch had come when the run ended.
struct LaunchProgress {
    std::uint64_t blocksDone = 0;
    /// This is 0 if the device does not tell.
    std::uint64_t blocks = 0;
    /// The running block was only polling memory, and later blocks had yet to run.
    bool waitsForLaterBlock = false;
    /// The kernel's line, where the stack of the thread that ends the run does not show it.
    Place place{};
};

/// What the recorder needs from a device besides the CUDA API. This class serves a real GPU, and
/// the simulator replaces it with a subclass.
class DeviceBackend {
public:
    DeviceBackend() = default;
    DeviceBackend(const DeviceBackend&) = delete;
    DeviceBackend& operator=(const DeviceBackend&) = delete;
    virtual ~DeviceBackend() = default;

    /// Whether hooks see every load and store of the program.
    [[nodiscard]] virtual bool watchesAccesses() const { return false; }
    /// Where this process keeps a new device allocation; null if it does not.
    virtual std::byte* storageOf(Address /*address*/, std::size_t /*bytes*/) { return nullptr; }
    /// Fetches bytes of an allocation that has no storage here. Returns false if that fails.
    virtual bool read(const TrackedAllocation& allocation, std::size_t offset,
                      std::span<std::byte> into);
    /// Whether kernels may use an address that lies in no known allocation.
    virtual bool deviceReaches(Address address);
    /// The dynamic shared memory that a kernel may ask for.
    virtual std::size_t sharedLimitOf(const void* kernel);
    /// The most threads that a kernel's __launch_bounds__ allow, or 0 if that is not known.
    virtual std::size_t launchBoundOf(const void* /*kernel*/) { return 0; }
    /// Returns once the queued work is over, without the program seeing any sign of that. False if
    /// the device has faulted.
    virtual bool drain();
    /// The program has waited for the device, so what kernels have printed appears.
    virtual void hostWaited();
    /// Whether work for this stream goes into a graph.
    virtual bool captures(cudaStream_t stream);
    /// Adds work to that graph.
    virtual cudaError_t capture(cudaStream_t stream, const StreamWork& work) {
        return work(stream);
    }
    /// The step of a launch in this stream has been written.
    virtual void launchRecorded(cudaStream_t /*stream*/) {}

    /// The run ends during the launch of the open call.
    virtual LaunchProgress launchInterrupted() { return {}; }
    /// This thread has crashed. If it ran blocks that can run again in order, this does not return.
    virtual void threadCrashed() {}
    virtual void programEnds(Call& /*closing*/) {}

private:
    std::string m_heldOutput;
};

} // namespace strideview::runtime
