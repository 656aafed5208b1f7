#include "core/device/simulated_device.h"

#include "core/base/sizes.h"

#include <bit>
#include <cstring>
#include <utility>

namespace strideview {
namespace {

std::uintptr_t addressOf(const void* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
}

/// From the first byte that a copy touches to just past its last.
std::size_t spanBytes(PitchedPointer end, Extent extent) {
    const std::size_t lastRow =
        saturatingAdd(saturatingMultiply(extent.slices - 1, end.rowsPerSlice), extent.rows - 1);
    return saturatingAdd(saturatingMultiply(lastRow, end.pitchBytes), extent.widthBytes);
}

} // namespace

SimulatedDevice::SimulatedDevice(std::size_t capacityBytes)
    : m_info{"Simulated GPU", true, capacityBytes, {}} {}

std::size_t SimulatedDevice::freeBytes() const {
    return m_info.totalBytes - m_memory.usedBytes();
}

Status SimulatedDevice::malloc(void** pointer, std::size_t bytes) {
    return answer([&] {
        if (pointer == nullptr) {
            return Status::InvalidValue;
        }
        const bool fits = bytes > 0 && roundUp(bytes, deviceAlignment) <= freeBytes();
        *pointer = std::bit_cast<void*>(fits ? m_memory.allocate(bytes) : 0);
        return *pointer != nullptr || bytes == 0 ? Status::Success : Status::MemoryAllocation;
    });
}

Status SimulatedDevice::mallocPitch(void** pointer, std::size_t* pitchBytes, std::size_t widthBytes,
                                    std::size_t rows) {
    return answer([&] {
        if (pitchBytes == nullptr) {
            return Status::InvalidValue;
        }
        *pitchBytes = rows == 0 ? 0 : roundUp(widthBytes, deviceAlignment);
        return malloc(pointer, saturatingMultiply(*pitchBytes, rows));
    });
}

Status SimulatedDevice::malloc3D(PitchedPointer* pointer, Extent extent) {
    return answer([&] {
        if (pointer == nullptr) {
            return Status::InvalidValue;
        }
        pointer->widthBytes = extent.widthBytes;
        pointer->rowsPerSlice = extent.rows;
        return mallocPitch(&pointer->pointer, &pointer->pitchBytes, extent.widthBytes,
                           saturatingMultiply(extent.rows, extent.slices));
    });
}

Status SimulatedDevice::mallocHost(void** pointer, std::size_t bytes) {
    return answer([&] {
        if (pointer == nullptr) {
            return Status::InvalidValue;
        }
        HostBytes storage =
            bytes > 0 && bytes <= m_info.totalBytes ? allocateZeroed(bytes) : nullptr;
        *pointer = storage.get();
        if (!storage) {
            return bytes == 0 ? Status::Success : Status::MemoryAllocation;
        }
        m_pinned.emplace(addressOf(*pointer), Pinned{std::move(storage), bytes});
        return Status::Success;
    });
}

Status SimulatedDevice::free(void* pointer) {
    return answer([&] {
        return pointer == nullptr || m_memory.release(addressOf(pointer)) ? Status::Success
                                                                          : Status::InvalidValue;
    });
}

Status SimulatedDevice::freeHost(void* pointer) {
    return answer([&] {
        return pointer == nullptr || m_pinned.erase(addressOf(pointer)) == 1 ? Status::Success
                                                                             : Status::InvalidValue;
    });
}

Status SimulatedDevice::memcpy(void* to, const void* from, std::size_t bytes, CopyKind kind) {
    return memcpy2D(to, bytes, from, bytes, bytes, 1, kind);
}

Status SimulatedDevice::memcpy2D(void* to, std::size_t toPitchBytes, const void* from,
                                 std::size_t fromPitchBytes, std::size_t widthBytes,
                                 std::size_t rows, CopyKind kind) {
    return memcpy3D({to, toPitchBytes, widthBytes, rows},
                    {const_cast<void*>(from), fromPitchBytes, widthBytes, rows},
                    {widthBytes, rows, 1}, kind);
}

Status SimulatedDevice::memcpy3D(PitchedPointer to, PitchedPointer from, Extent extent,
                                 CopyKind kind) {
    return answer([&] { return copy(to, from, extent, kind); });
}

Status SimulatedDevice::copy(PitchedPointer to, PitchedPointer from, Extent extent,
                             CopyKind kind) const {
    if (kind > CopyKind::Default) {
        return Status::InvalidMemcpyDirection;
    }
    if (extent.widthBytes == 0 || extent.rows == 0 || extent.slices == 0) {
        return Status::Success;
    }
    if (extent.widthBytes > to.pitchBytes || extent.widthBytes > from.pitchBytes) {
        return extent.rows > 1 || extent.slices > 1 ? Status::InvalidPitchValue
                                                    : Status::InvalidValue;
    }
    // The runtime checks only the ends that the kind calls "device"; it works out the others.
    const bool both = kind == CopyKind::DeviceToDevice;
    std::byte* target = copyEnd(to, extent, both || kind == CopyKind::HostToDevice);
    const std::byte* source = copyEnd(from, extent, both || kind == CopyKind::DeviceToHost);
    if (target == nullptr || source == nullptr) {
        return Status::InvalidValue;
    }
    for (std::size_t slice = 0; slice < extent.slices; ++slice) {
        for (std::size_t row = 0; row < extent.rows; ++row) {
            std::memmove(target + (slice * to.rowsPerSlice + row) * to.pitchBytes,
                         source + (slice * from.rowsPerSlice + row) * from.pitchBytes,
                         extent.widthBytes);
        }
    }
    return Status::Success;
}

std::byte* SimulatedDevice::copyEnd(PitchedPointer end, Extent extent, bool mustBeDevice) const {
    if (mustBeDevice || AddressSpace::contains(addressOf(end.pointer))) {
        return reach(end.pointer, spanBytes(end, extent));
    }
    return static_cast<std::byte*>(end.pointer);
}

Status SimulatedDevice::memset(void* to, int byte, std::size_t bytes) {
    return answer([&] {
        std::byte* target = reach(to, bytes);
        if (target == nullptr) {
            return bytes == 0 ? Status::Success : Status::InvalidValue;
        }
        std::memset(target, byte, bytes);
        return Status::Success;
    });
}

Status SimulatedDevice::synchronize() {
    return answer([] { return Status::Success; });
}

Status SimulatedDevice::getLastError() {
    return std::exchange(m_lastError, Status::Success);
}

std::byte* SimulatedDevice::reach(const void* pointer, std::size_t bytes) const {
    const std::uintptr_t address = addressOf(pointer);
    if (AddressSpace::contains(address)) {
        return m_memory.reach(address, bytes);
    }
    const auto after = m_pinned.upper_bound(address);
    if (after == m_pinned.begin()) {
        return nullptr;
    }
    const auto& [start, block] = *std::prev(after);
    const std::size_t offset = address - start;
    return saturatingAdd(offset, bytes) <= block.bytes ? block.storage.get() + offset : nullptr;
}

void SimulatedDevice::fault(Status status) {
    m_fault = status;
}

} // namespace strideview
