#include "core/device/simulated_device.h"

#include "core/device/rules/allocations.h"

#include <functional>
#include <utility>

namespace strideview {
namespace {

std::uintptr_t addressOf(const void* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
}

} // namespace

SimulatedDevice::SimulatedDevice(std::size_t capacityBytes)
    : m_info{"Simulated GPU", true, capacityBytes, {}} {}

std::size_t SimulatedDevice::freeBytes() const {
    return m_info.totalBytes - m_memory.usedBytes();
}

std::uintptr_t SimulatedDevice::obtain(std::size_t bytes) {
    return rules::footprintBytes(bytes) <= freeBytes() ? m_memory.allocate(bytes) : 0;
}

Status SimulatedDevice::malloc(void** pointer, std::size_t bytes) {
    return answer([&] {
        return rules::allocate(pointer, bytes, std::bind_front(&SimulatedDevice::obtain, this));
    });
}

Status SimulatedDevice::mallocPitch(void** pointer, std::size_t* pitchBytes, std::size_t widthBytes,
                                    std::size_t rows) {
    return answer([&] {
        return rules::allocatePitched(pointer, pitchBytes, widthBytes, rows,
                                      std::bind_front(&SimulatedDevice::obtain, this));
    });
}

Status SimulatedDevice::malloc3D(PitchedPointer* pointer, Extent extent) {
    return answer([&] {
        return rules::allocate3D(pointer, extent, std::bind_front(&SimulatedDevice::obtain, this));
    });
}

Status SimulatedDevice::mallocHost(void** pointer, std::size_t bytes) {
    const auto obtainPinned = [this](std::size_t wanted) {
        HostBytes storage = wanted <= m_info.totalBytes ? allocateZeroed(wanted) : nullptr;
        const std::uintptr_t address = addressOf(storage.get());
        if (storage) {
            m_pinned.emplace(address, Pinned{std::move(storage), wanted});
        }
        return address;
    };
    return answer([&] { return rules::allocate(pointer, bytes, obtainPinned); });
}

Status SimulatedDevice::free(void* pointer) {
    return answer([&] { return rules::checkFree(pointer, m_memory.release(addressOf(pointer))); });
}

Status SimulatedDevice::freeHost(void* pointer) {
    return answer(
        [&] { return rules::checkFree(pointer, m_pinned.erase(addressOf(pointer)) == 1); });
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
    return answer([&] {
        const rules::Operand target = operandOf(to);
        const rules::Operand source = operandOf(from);
        const Status status = rules::checkCopy(target, source, extent, kind);
        if (status == Status::Success) {
            rules::copyRows(target, source, extent);
        }
        return status;
    });
}

Status SimulatedDevice::memset(void* to, int byte, std::size_t bytes) {
    return answer([&] {
        const rules::Operand target = operandOf({to, bytes, bytes, 1});
        const Status status = rules::checkMemset(target, {bytes});
        if (status == Status::Success) {
            rules::fillRows(target, byte, {bytes});
        }
        return status;
    });
}

rules::Operand SimulatedDevice::operandOf(PitchedPointer pointer) const {
    rules::Operand operand{.pitchBytes = pointer.pitchBytes, .rowsPerSlice = pointer.rowsPerSlice};
    if (const std::span<std::byte> rest = storageFrom(pointer.pointer); !rest.empty()) {
        operand.memory = rules::Memory::Cuda;
        operand.storage = rest.data();
        operand.storageBytes = rest.size();
    } else if (pointer.pointer != nullptr && !AddressSpace::contains(addressOf(pointer.pointer))) {
        operand.memory = rules::Memory::Pageable;
        operand.storage = static_cast<std::byte*>(pointer.pointer);
        operand.storageBytes = tooLarge;
    }
    return operand;
}

Status SimulatedDevice::synchronize() {
    return answer([] { return Status::Success; });
}

Status SimulatedDevice::getLastError() {
    return std::exchange(m_lastError, Status::Success);
}

std::byte* SimulatedDevice::reach(const void* pointer, std::size_t bytes) const {
    const std::span<std::byte> rest = storageFrom(pointer);
    return bytes <= rest.size() ? rest.data() : nullptr;
}

std::span<std::byte> SimulatedDevice::storageFrom(const void* pointer) const {
    const std::uintptr_t address = addressOf(pointer);
    if (AddressSpace::contains(address)) {
        return m_memory.storageFrom(address);
    }
    const auto after = m_pinned.upper_bound(address);
    if (after == m_pinned.begin()) {
        return {};
    }
    const auto& [start, pinned] = *std::prev(after);
    const std::size_t offset = address - start;
    return offset < pinned.bytes ? std::span(pinned.storage.get() + offset, pinned.bytes - offset)
                                 : std::span<std::byte>();
}

void SimulatedDevice::fault(Status status) {
    m_fault = status;
}

} // namespace strideview
