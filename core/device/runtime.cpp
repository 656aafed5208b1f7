#include "core/device/runtime.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>
#include <cstdlib>
#include <fmt/core.h>

namespace strideview {

std::string_view functionOf(Allocator allocator) {
    constexpr std::array names{"malloc", "cudaMalloc", "cudaMallocPitch", "cudaMalloc3D",
                               "cudaMalloc3DArray"};
    return names.at(static_cast<std::size_t>(allocator));
}

std::string_view functionOf(const CopyCall& call) {
    constexpr std::array names{"cudaMemcpy", "cudaMemcpy2D", "cudaMemcpy3D"};
    return names.at(static_cast<std::size_t>(call.dimensions - 1));
}

void Buffer::Release::operator()(void* pointer) const noexcept {
    ++runtime->m_callCount;
    if (runtime->m_observer != nullptr) {
        runtime->m_observer->freed(pointer);
    }
    if (allocator == Allocator::Host) {
        std::free(pointer);
        return;
    }
    Device& device = runtime->m_device;
    const bool array = allocator == Allocator::LayeredArray;
    if ((array ? device.freeArray(pointer) : device.free(pointer)) != Status::Success) {
        device.getLastError();
    }
}

void Texture::Destroy::operator()(Runtime* runtime) const noexcept {
    ++runtime->m_callCount;
    if (runtime->m_observer != nullptr) {
        runtime->m_observer->textureDestroyed(texture);
    }
    if (runtime->m_device.destroyTextureObject(texture) != Status::Success) {
        runtime->m_device.getLastError();
    }
}

void Runtime::reportTo(Progress progress, std::size_t expectedCalls) {
    m_progress = std::move(progress);
    m_expectedCalls = expectedCalls;
}

void Runtime::beginCall() {
    m_progress.report(std::min(m_callCount, m_expectedCalls), m_expectedCalls);
    ++m_callCount;
}

Buffer Runtime::allocate(Allocator allocator, const BlockLabel& label, void** slot) {
    beginCall();
    const Extent extent = label.extent();
    const std::size_t rows = label.shape.totalRows();
    const std::size_t packedBytes = saturatingMultiply(extent.widthBytes, rows);
    PitchedPointer block;
    Status status = Status::Success;
    switch (allocator) {
    case Allocator::Host:
        block.pointer = std::malloc(packedBytes);
        if (block.pointer == nullptr) {
            throw Error(fmt::format("{} ({}) does not fit in host memory", label.name,
                                    byteSize(packedBytes)));
        }
        break;
    case Allocator::Linear:
        status = m_device.malloc(&block.pointer, packedBytes);
        break;
    case Allocator::Pitched:
        status = m_device.mallocPitch(&block.pointer, &block.pitchBytes, extent.widthBytes, rows);
        break;
    case Allocator::Pitched3D:
        status = m_device.malloc3D(&block, extent);
        break;
    case Allocator::LayeredArray:
        status = m_device.mallocLayeredArray(&block.pointer, elementBytes(label.type),
                                             {label.shape.columns, extent.rows, extent.slices});
        break;
    }
    if (status != Status::Success) {
        check(m_device, status,
              fmt::format("{} of {} for {}", functionOf(allocator), byteSize(packedBytes),
                          label.name));
    }

    Buffer buffer;
    buffer.m_pointer = {block.pointer, {this, allocator}};
    buffer.m_pitchBytes = std::max(block.pitchBytes, extent.widthBytes);
    if (slot != nullptr) {
        *slot = block.pointer;
    }
    if (m_observer != nullptr) {
        m_observer->allocated(
            {allocator, label, block.pointer, buffer.m_pitchBytes * rows, block.pitchBytes, slot});
    }
    return buffer;
}

Texture Runtime::createTexture(const Buffer& array, TextureObject* slot) {
    beginCall();
    check(m_device, m_device.createTextureObject(slot, array.pointer()), "cudaCreateTextureObject");
    Texture texture;
    texture.m_owner = {this, {*slot}};
    if (m_observer != nullptr) {
        m_observer->textureCreated(slot, array.pointer());
    }
    return texture;
}

void Runtime::copy(void* to, const void* from, std::size_t bytes, CopyKind kind) {
    copy({1, {to, bytes, bytes, 1}, {const_cast<void*>(from), bytes, bytes, 1}, {bytes}, kind});
}

void Runtime::copy(const CopyCall& call) {
    beginCall();
    const auto& [dimensions, to, from, extent, kind, array] = call;
    Status status = Status::Success;
    if (array) {
        const TexelExtent texels{extent.widthBytes / array->texelBytes, extent.rows, extent.slices};
        status = array->isTarget
                     ? m_device.memcpyToArray(to.pointer, array->first, from, texels, kind)
                     : m_device.memcpyFromArray(to, from.pointer, array->first, texels, kind);
    } else if (dimensions == 1) {
        status = m_device.memcpy(to.pointer, from.pointer, extent.widthBytes, kind);
    } else if (dimensions == 2) {
        status = m_device.memcpy2D(to.pointer, to.pitchBytes, from.pointer, from.pitchBytes,
                                   extent.widthBytes, extent.rows, kind);
    } else {
        status = m_device.memcpy3D(to, from, extent, kind);
    }
    check(m_device, status, functionOf(call));
    if (m_observer != nullptr) {
        m_observer->copied(call);
    }
}

void Runtime::clear(void* to, std::size_t bytes) {
    beginCall();
    check(m_device, m_device.memset(to, 0, bytes), "cudaMemset");
    if (m_observer != nullptr) {
        m_observer->cleared(to, bytes);
    }
}

void Runtime::finishLaunch(const LaunchCall& call, Status status) {
    check(m_device, status == Status::Success ? m_device.synchronize() : status, call.kernel);
    beginCall();
    if (m_observer != nullptr) {
        m_observer->launched(call);
    }
}

void Runtime::hostWrote(const void* pointer, std::size_t bytes) {
    if (m_observer != nullptr) {
        m_observer->hostWrote(pointer, bytes);
    }
}

} // namespace strideview
