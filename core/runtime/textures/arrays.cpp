// Making and freeing CUDA arrays.

#include "core/runtime/textures/arrays.h"

#include "core/base/text.h"
#include "core/runtime/check/call_rules.h"
#include "core/runtime/recorder/suspect_results.h"
#include "core/runtime/simulator/graphs.h"
#include "core/runtime/simulator/machine.h"
#include "core/runtime/textures/texture_reports.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

auto& cudaArrays = *new std::map<Address, CudaArray>;

Axes axesOf(cudaExtent extent, unsigned flags) {
    if ((flags & cudaArrayLayered) != 0) {
        return extent.height == 0 ? Axes::OneLayered : Axes::TwoLayered;
    }
    return extent.depth != 0 ? Axes::Three : extent.height != 0 ? Axes::Two : Axes::One;
}

std::optional<Refusal> checkArray(const cudaChannelFormatDesc& format, cudaExtent extent,
                                  unsigned flags) {
    if (channelsOf(format) == 0) {
        return badFormat(format);
    }
    const Axes axes = axesOf(extent, flags);
    const rules::ArrayKind kind = axes == Axes::Three  ? rules::ArrayKind::Volume
                                  : axes > Axes::Three ? rules::ArrayKind::Layered
                                                       : rules::ArrayKind::Image;
    const TexelExtent texels{extent.width,
                             axes == Axes::Three ? extent.height : std::max(extent.height, 1UL),
                             kind == rules::ArrayKind::Image ? 1 : extent.depth};
    return rules::checkNewArray(kind, texelTypeOf(format)->bytes, texels) != Status::Success
               ? std::optional(badExtent(extent, axes))
               : std::nullopt;
}

TrackedAllocation* addArray(const cudaChannelFormatDesc& format, cudaExtent extent,
                            unsigned flags) {
    const DataType* type = texelTypeOf(format);
    rules::Array texels{type->bytes,
                        {extent.width, std::max(extent.height, 1UL), std::max(extent.depth, 1UL)}};
    const Address address = machine().allocate(Side::Device, texels.bytes());
    if (address == 0) {
        return nullptr;
    }
    texels.storage = machine().storageOf(address, texels.bytes());
    TrackedAllocation& allocation =
        machine().session.memory.add({.address = address,
                                      .bytes = texels.bytes(),
                                      .storage = texels.storage,
                                      .shadow = ShadowBytes(texels.bytes()),
                                      .side = Side::Device,
                                      .maker = Maker::Cuda,
                                      .watched = true,
                                      .cudaArray = true,
                                      .data = {type},
                                      .rows = {texels.rowBytes(), texels.rowBytes(),
                                               extent.depth != 0 ? texels.extent.rows : 0}});
    cudaArrays.insert_or_assign(
        address, CudaArray{&allocation, format, extent, flags, axesOf(extent, flags), texels});
    return &allocation;
}

cudaError_t makeArray(std::string_view function, cudaArray_t* slot,
                      const cudaChannelFormatDesc* format, cudaExtent extent, unsigned flags) {
    Call call(CallKind::Allocate, function);
    TrackedAllocation* allocation = nullptr;
    const cudaError_t status = machine().answer([&] {
        if (slot == nullptr) {
            call.report(nowhereToStore(function));
        }
        if (slot == nullptr || format == nullptr ||
            flags > (cudaArrayLayered | cudaArraySurfaceLoadStore)) {
            return cudaErrorInvalidValue;
        }
        if (std::optional<Refusal> refusal = checkArray(*format, extent, flags)) {
            call.report(std::move(refusal->report));
            return refusal->status;
        }
        if (const cudaError_t refused = refuseDuringCapture(function); refused != cudaSuccess) {
            return refused;
        }
        allocation = addArray(*format, extent, flags);
        return allocation != nullptr
                   ? storeAnswer(slot, std::bit_cast<cudaArray_t>(allocation->address))
                   : cudaErrorMemoryAllocation;
    });
    call.look({allocation}, addressOf(slot));
    if (allocation != nullptr) {
        allocation->lines.made = call.place();
        call.session().steps.showNew(*allocation);
        call.argument("", "&" + nameOf(*allocation));
        call.argument("", allocation->data.type->name);
    }
    call.argument("width", grouped(extent.width));
    call.argument("height", grouped(extent.height));
    if (extent.depth != 0) {
        call.argument((flags & cudaArrayLayered) != 0 ? "layers" : "depth", grouped(extent.depth));
    }
    return call.finish(status);
}

} // namespace

const CudaArray* arrayOf(cudaArray_const_t handle) {
    const TrackedAllocation* allocation = machine().session.memory.liveAt(addressOf(handle));
    return allocation != nullptr && allocation->cudaArray &&
                   allocation->address == addressOf(handle)
               ? &cudaArrays.at(allocation->address)
               : nullptr;
}

std::uint32_t channelsOf(const cudaChannelFormatDesc& format) {
    const std::array bits{format.x, format.y, format.z, format.w};
    const auto channels = std::ranges::count(bits, format.x);
    const bool valid =
        format.f >= cudaChannelFormatKindSigned && format.f <= cudaChannelFormatKindFloat &&
        (format.x == 32 || format.x == 16 ||
         (format.x == 8 && format.f != cudaChannelFormatKindFloat)) &&
        channels != 3 && std::count(bits.begin() + channels, bits.end(), 0) == 4 - channels;
    return valid ? static_cast<std::uint32_t>(channels) : 0;
}

const DataType* texelTypeOf(const cudaChannelFormatDesc& format) {
    using enum ElementType;
    constexpr std::array numbers{Int8,   Int16, Int32,   UInt8,  UInt16,
                                 UInt32, UInt8, Float16, Float32};
    constexpr std::array stems{"char", "short", "int",  "uchar", "ushort",
                               "uint", "",      "half", "float"};
    static auto& vectors = *new std::map<std::string, DataType>;
    const std::size_t index =
        3 * static_cast<std::size_t>(format.f) + static_cast<std::size_t>(format.x / 16);
    const DataType* channel = machine().session.debug.types().scalar(numbers.at(index));
    const std::uint32_t channels = channelsOf(format);
    if (channels == 1) {
        return channel;
    }
    const std::string name = fmt::format("{}{}", stems.at(index), channels);
    DataType& vector =
        vectors.try_emplace(name, DataType{TypeKind::Struct, name, channels * channel->bytes})
            .first->second;
    for (std::size_t field = vector.fields.size(); field < channels; ++field) {
        vector.fields.push_back({std::string(1, "xyzw"[field]), field * channel->bytes, channel});
    }
    return &vector;
}

} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned flags) {
    return makeArray("cudaMallocArray", array, format, {width, height, 0}, flags);
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags) {
    return makeArray("cudaMalloc3DArray", array, format, extent, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    Call call(CallKind::Free, "cudaFreeArray");
    Session& session = call.session();
    call.catchUp();
    call.argument("", call.pointerText(addressOf(array)));
    return call.finish(machine().answer([&] {
        if (array == nullptr) {
            return cudaSuccess;
        }
        TrackedAllocation* allocation = session.scope.allocationAt(addressOf(array));
        if (arrayOf(array) == nullptr) {
            if (allocation != nullptr || !session.findings.anyError()) {
                Report report =
                    checkFree(Freer::CudaFreeArray, addressOf(array), allocation).value();
                report.onGpu = "The call fails or crashes.";
                call.report(std::move(report));
            }
            if (allocation != nullptr) {
                allocation->blame.byCall = true;
            }
            return cudaErrorInvalidResourceHandle;
        }
        const cudaError_t status = machine().waitForAll();
        if (status == cudaSuccess) {
            cudaArrays.erase(allocation->address);
            machine().release(*allocation);
            call.noteDestructor(*allocation);
            resultsEnd(session, *allocation);
            session.steps.showFreed(*allocation, true);
            session.memory.retire(*allocation, call.place());
        }
        return status;
    }));
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags,
                             cudaArray_t handle) {
    return machine().answer([&] {
        const CudaArray* array = arrayOf(handle);
        if (array == nullptr) {
            return cudaErrorInvalidResourceHandle;
        }
        const auto give = [](auto* answer, const auto& value) {
            return answer == nullptr || storeAnswer(answer, value) == cudaSuccess;
        };
        return give(format, array->format) && give(extent, array->extent) &&
                       give(flags, array->flags)
                   ? cudaSuccess
                   : cudaErrorInvalidValue;
    });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
    return cudaArrayGetInfo(format, nullptr, nullptr, const_cast<cudaArray_t>(array));
}
}
