#include "core/device/device.h"

#include "core/base/error.h"

#include <fmt/core.h>

namespace strideview {

Status Device::mallocLayeredArray(void** /*array*/, std::size_t /*texelBytes*/,
                                  TexelExtent /*extent*/) {
    return Status::NotSupported;
}

Status Device::freeArray(void* /*array*/) {
    return Status::NotSupported;
}

Status Device::memcpyToArray(void* /*array*/, TexelIndex /*first*/, PitchedPointer /*from*/,
                             TexelExtent /*extent*/, CopyKind /*kind*/) {
    return Status::NotSupported;
}

Status Device::memcpyFromArray(PitchedPointer /*to*/, void* /*array*/, TexelIndex /*first*/,
                               TexelExtent /*extent*/, CopyKind /*kind*/) {
    return Status::NotSupported;
}

Status Device::createTextureObject(TextureObject* /*texture*/, void* /*array*/) {
    return Status::NotSupported;
}

Status Device::destroyTextureObject(TextureObject /*texture*/) {
    return Status::NotSupported;
}

Status Device::mallocArray(void** /*array*/, std::size_t /*texelBytes*/, std::size_t /*columns*/,
                           std::size_t /*rows*/) {
    return Status::NotSupported;
}

Status Device::memcpy2DToArray(void* /*array*/, const void* /*from*/,
                               std::size_t /*fromPitchBytes*/, std::size_t /*widthBytes*/,
                               std::size_t /*rows*/, CopyKind /*kind*/) {
    return Status::NotSupported;
}

void check(Device& device, Status status, std::string_view call) {
    if (status == Status::Success) {
        return;
    }
    device.getLastError();
    const StatusText text = device.describe(status);
    throw Error(fmt::format("{} failed on {}: {} ({})", call, device.info().name, text.description,
                            text.name));
}

} // namespace strideview
