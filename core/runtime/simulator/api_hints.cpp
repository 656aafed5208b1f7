// The hints about managed memory. They move nothing here, but their arguments are checked as on a
// system without HMM.

#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/simulator/machine.h"

namespace strideview::runtime {
namespace {

bool isManagedRange(const void* start, std::size_t bytes) {
    const TrackedAllocation* allocation = machine().session.memory.liveAt(addressOf(start));
    return allocation != nullptr && allocation->side == Side::Managed &&
           allocation->holds(addressOf(start), bytes);
}

bool takesHint(const void* start, std::size_t bytes, cudaMemLocation location) {
    return bytes != 0 && isManagedRange(start, bytes) &&
           location.type != cudaMemLocationTypeInvalid;
}

bool isAbsentDevice(cudaMemLocation location) {
    return location.type == cudaMemLocationTypeDevice && location.id != 0;
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t cudaMemPrefetchAsync(const void* start, std::size_t bytes, cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
    return machine().answer([&] {
        if (!machine().streamOf(stream)) {
            return cudaErrorInvalidResourceHandle;
        }
        if (flags != 0 || !takesHint(start, bytes, location)) {
            return cudaErrorInvalidValue;
        }
        return isAbsentDevice(location) ? cudaErrorInvalidDevice : cudaSuccess;
    });
}

cudaError_t cudaMemAdvise(const void* start, std::size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
    const bool placed = advice == cudaMemAdviseSetPreferredLocation ||
                        advice == cudaMemAdviseSetAccessedBy ||
                        advice == cudaMemAdviseUnsetAccessedBy;
    return machine().answer([&] {
        return takesHint(start, bytes, location) && !(placed && isAbsentDevice(location))
                   ? cudaSuccess
                   : cudaErrorInvalidValue;
    });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t handle, void* start, std::size_t bytes,
                                     unsigned flags) {
    return machine().answer([&] {
        const std::optional<StreamOrder::Stream> stream = machine().streamOf(handle);
        if (!stream) {
            return cudaErrorInvalidResourceHandle;
        }
        const bool attaches = flags == cudaMemAttachGlobal || flags == cudaMemAttachHost ||
                              (flags == cudaMemAttachSingle && *stream != 0);
        return attaches && isManagedRange(start, bytes) ? cudaSuccess : cudaErrorInvalidValue;
    });
}
}
