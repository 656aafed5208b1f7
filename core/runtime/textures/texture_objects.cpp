// Making and destroying texture objects and surface objects.

#include "core/runtime/textures/texture_objects.h"

#include "core/base/text.h"
#include "core/device/rules/allocations.h"
#include "core/runtime/simulator/machine.h"
#include "core/runtime/textures/texture_reports.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

auto& textureObjects = *new std::vector<Texture>;
/// The description that each was made from.
auto& textureResources = *new std::vector<cudaResourceDesc>;

constexpr std::size_t texturePitchAlignment = 32;

void setFormat(Texture& texture, const cudaChannelFormatDesc& format) {
    texture.channels = channelsOf(format);
    texture.channelBytes = static_cast<std::uint32_t>(format.x / 8);
    texture.kind = format.f;
}

std::optional<Refusal> bindArray(Texture& texture, std::string_view function,
                                 cudaArray_const_t handle) {
    const CudaArray* array = arrayOf(handle);
    if (array == nullptr) {
        return notAnArray(function, handle);
    }
    const TexelExtent& extent = array->texels.extent;
    setFormat(texture, array->format);
    texture.axes = array->axes;
    texture.address = array->allocation->address;
    texture.size = {static_cast<std::int64_t>(extent.columns),
                    static_cast<std::int64_t>(extent.rows),
                    static_cast<std::int64_t>(extent.layers)};
    texture.pitchBytes = array->texels.rowBytes();
    return std::nullopt;
}

/// The runtime accepts rows that are not the allocation's own, so such a refusal is cudaSuccess.
std::optional<Refusal> checkTextureRows(const Texture& texture, TrackedAllocation& memory) {
    const auto width = static_cast<std::size_t>(texture.size[0]);
    if (texture.pitchBytes % texturePitchAlignment != 0) {
        return unalignedPitch(texture, memory, texturePitchAlignment);
    }
    const bool foreignPitch = memory.rows.pitchBytes != 0 && texture.size[1] > 1 &&
                              texture.pitchBytes % memory.rows.pitchBytes != 0;
    const bool widthInBytes = texture.texelBytes() > 1 && width == memory.rows.widthBytes;
    return foreignPitch || widthInBytes ||
                   saturatingMultiply(width, texture.texelBytes()) > texture.pitchBytes
               ? std::optional(wrongTextureRows(texture, memory, foreignPitch))
               : std::nullopt;
}

std::optional<Refusal> bindMemory(Texture& texture, const cudaResourceDesc& resource) {
    const bool linear = resource.resType == cudaResourceTypeLinear;
    const auto& rows = resource.res.pitch2D;
    const cudaChannelFormatDesc& format = linear ? resource.res.linear.desc : rows.desc;
    if (channelsOf(format) == 0) {
        return badFormat(format);
    }
    setFormat(texture, format);
    texture.address = addressOf(linear ? resource.res.linear.devPtr : rows.devPtr);
    TrackedAllocation* memory = machine().session.scope.allocationAt(texture.address);
    if (memory == nullptr || !memory->live || !memory->kernelMayTouch() || memory->cudaArray) {
        return notTextureMemory(memory);
    }
    // Where a GPU puts a __device__ variable is not known, so only the offset is judged.
    if ((texture.address - memory->address) % deviceAlignment != 0) {
        return unalignedTexture(texture, *memory);
    }
    const auto count = [](std::size_t texels) {
        return static_cast<std::int64_t>(std::min(texels, std::size_t{1} << 31));
    };
    if (linear) {
        texture.axes = Axes::Linear;
        texture.size = {count(resource.res.linear.sizeInBytes / texture.texelBytes()), 1, 1};
        texture.pitchBytes = resource.res.linear.sizeInBytes;
        // Linear memory is neither filtered nor scaled.
        texture.sampling.filterMode = cudaFilterModePoint;
        texture.sampling.normalizedCoords = 0;
        return std::nullopt;
    }
    texture.axes = Axes::Two;
    texture.size = {count(std::max(rows.width, 1UL)), count(std::max(rows.height, 1UL)), 1};
    texture.pitchBytes = rows.pitchInBytes;
    return checkTextureRows(texture, *memory);
}

std::optional<Refusal> bindResource(Texture& texture, std::string_view function,
                                    const cudaResourceDesc& resource) {
    std::optional<Refusal> refusal;
    if (resource.resType == cudaResourceTypeArray) {
        refusal = bindArray(texture, function, resource.res.array.array);
    } else if (texture.state == Texture::State::Texture &&
               (resource.resType == cudaResourceTypeLinear ||
                resource.resType == cudaResourceTypePitch2D)) {
        refusal = bindMemory(texture, resource);
    } else {
        refusal = badResourceType(texture.state == Texture::State::Surface);
    }
    if (refusal) {
        return refusal;
    }
    if (texture.sampling.readMode == cudaReadModeNormalizedFloat && texture.channelBytes == 4) {
        return cannotNormalise();
    }
    if (texture.sampling.filterMode == cudaFilterModeLinear && !texture.givesFloats()) {
        return cannotFilter();
    }
    return std::nullopt;
}

unsigned long long addTexture(const Texture& texture, const cudaResourceDesc& resource) {
    // Handles are reused only once there are many, so that a stale one is usually recognised.
    constexpr std::size_t reusedFrom = 256;
    auto place =
        textureObjects.size() < reusedFrom
            ? textureObjects.end()
            : std::ranges::find(textureObjects, Texture::State::Destroyed, &Texture::state);
    const auto index = static_cast<std::size_t>(place - textureObjects.begin());
    textureObjects.resize(std::max(textureObjects.size(), index + 1));
    textureResources.resize(textureObjects.size());
    textureObjects[index] = texture;
    textureResources[index] = resource;
    return index + 1;
}

std::string textureNote(const Texture& texture, const TrackedAllocation& memory) {
    if (texture.state == Texture::State::Surface) {
        return fmt::format(
            "Kernels can now read and write {} as a surface of {}. Its x counts bytes.",
            nameOf(memory), texelsText(texture));
    }
    return fmt::format("Kernels can now read {} as a texture of {}. Nothing is copied. {}, and {}.",
                       nameOf(memory), texelsText(texture),
                       texture.sampling.normalizedCoords != 0 ? "Coordinates run from 0 to 1"
                                                              : "Coordinates count texels",
                       texture.sampling.filterMode == cudaFilterModeLinear
                           ? "neighbouring texels are blended"
                           : "a fetch gives one texel");
}

cudaError_t makeTexture(std::string_view function, unsigned long long* handle,
                        const cudaResourceDesc* resource, Texture texture) {
    Call call(CallKind::Other, function);
    Session& session = call.session();
    call.catchUp();
    return call.finish(machine().answer([&] {
        if (handle == nullptr || resource == nullptr) {
            return cudaErrorInvalidValue;
        }
        std::optional<Refusal> refusal = bindResource(texture, function, *resource);
        TrackedAllocation* memory = session.memory.liveAt(texture.address);
        if (refusal) {
            if (memory != nullptr || !refusal->report.spans.empty() ||
                !session.findings.anyError()) {
                call.report(std::move(refusal->report));
            }
            if (refusal->status != cudaSuccess) {
                return refusal->status;
            }
            memory->blame.byError = memory->blame.byCall = true;
        }
        session.steps.show(*memory);
        call.argument("", call.pointerText(texture.address));
        call.step().note = textureNote(texture, *memory);
        return storeAnswer(handle, addTexture(texture, *resource));
    }));
}

cudaError_t destroyTexture(unsigned long long handle) {
    return machine().answer([handle] {
        if (handle - 1 < textureObjects.size()) {
            textureObjects[handle - 1].state = Texture::State::Destroyed;
        }
        return cudaSuccess;
    });
}

template <class Work>
cudaError_t withTexture(unsigned long long handle, const Work& work) {
    return machine().answer([&] {
        return handle - 1 < textureObjects.size() &&
                       textureObjects[handle - 1].state != Texture::State::Destroyed
                   ? work(handle - 1)
                   : cudaErrorInvalidValue;
    });
}

} // namespace

std::span<const Texture> textureTable() {
    return textureObjects;
}

} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling,
                                    const cudaResourceViewDesc* /*view*/) {
    if (sampling != nullptr && sampling->sRGB != 0) {
        noteOnce(
            "a texture's sRGB conversion is not simulated, so its texels are read as they are");
    }
    return makeTexture("cudaCreateTextureObject", sampling != nullptr ? texture : nullptr, resource,
                       {.state = Texture::State::Texture,
                        .sampling = sampling != nullptr ? *sampling : cudaTextureDesc()});
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface,
                                    const cudaResourceDesc* resource) {
    return makeTexture("cudaCreateSurfaceObject", surface, resource, {Texture::State::Surface});
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    return destroyTexture(texture);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
    return destroyTexture(surface);
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaTextureObject_t texture) {
    return withTexture(
        texture, [&](std::size_t index) { return storeAnswer(resource, textureResources[index]); });
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaSurfaceObject_t surface) {
    return cudaGetTextureObjectResourceDesc(resource, surface);
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* sampling,
                                            cudaTextureObject_t texture) {
    return withTexture(texture, [&](std::size_t index) {
        return storeAnswer(sampling, textureObjects[index].sampling);
    });
}
}
