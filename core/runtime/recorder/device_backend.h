#pragma once

#include "core/runtime/check/tracked_allocation.h"

#include <span>

namespace strideview::runtime {

class Call;

/// What the recorder needs from a device besides the CUDA API. This class serves a real GPU, and
/// the simulator puts its own in its place.
class DeviceBackend {
public:
    DeviceBackend() = default;
    DeviceBackend(const DeviceBackend&) = delete;
    DeviceBackend& operator=(const DeviceBackend&) = delete;
    virtual ~DeviceBackend() = default;

    /// Hooks see every load and store.
    [[nodiscard]] virtual bool watchesAccesses() const { return false; }
    /// Where this process keeps a new device allocation; null if it does not.
    virtual std::byte* storageOf(Address /*address*/, std::size_t /*bytes*/) { return nullptr; }
    /// For an allocation without storage. False if the device does not answer.
    virtual bool read(const TrackedAllocation& allocation, std::size_t offset,
                      std::span<std::byte> into);
    /// For an address in no known allocation.
    virtual bool deviceReaches(Address address);
    /// The dynamic shared memory that a kernel may ask for.
    virtual std::size_t sharedLimitOf(const void* kernel);
    /// Returns once the queued work is over, without the program seeing any sign of that. False if
    /// the device has faulted.
    virtual bool drain();
    /// The program has waited for the device, so what kernels have printed appears.
    virtual void hostWaited();
    virtual void launchInterrupted() {}
    virtual void programEnds(Call& /*closing*/) {}

private:
    std::string m_heldOutput;
};

} // namespace strideview::runtime
