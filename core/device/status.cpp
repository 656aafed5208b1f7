#include "core/device/status.h"

namespace strideview {

StatusText textOf(Status status) {
    switch (status) {
    case Status::Success:
        return {"cudaSuccess", "no error"};
    case Status::InvalidValue:
        return {"cudaErrorInvalidValue", "invalid argument"};
    case Status::MemoryAllocation:
        return {"cudaErrorMemoryAllocation", "out of memory"};
    case Status::InvalidConfiguration:
        return {"cudaErrorInvalidConfiguration", "invalid configuration argument"};
    case Status::InvalidPitchValue:
        return {"cudaErrorInvalidPitchValue", "invalid pitch argument"};
    case Status::InvalidSymbol:
        return {"cudaErrorInvalidSymbol", "invalid device symbol"};
    case Status::InvalidDevicePointer:
        return {"cudaErrorInvalidDevicePointer", "invalid device pointer"};
    case Status::InvalidChannelDescriptor:
        return {"cudaErrorInvalidChannelDescriptor", "invalid channel descriptor"};
    case Status::InvalidMemcpyDirection:
        return {"cudaErrorInvalidMemcpyDirection", "invalid copy direction for memcpy"};
    case Status::InvalidDevice:
        return {"cudaErrorInvalidDevice", "invalid device ordinal"};
    case Status::InvalidResourceHandle:
        return {"cudaErrorInvalidResourceHandle", "invalid resource handle"};
    case Status::IllegalAddress:
        return {"cudaErrorIllegalAddress", "an illegal memory access was encountered"};
    case Status::MisalignedAddress:
        return {"cudaErrorMisalignedAddress", "misaligned address"};
    case Status::LaunchFailure:
        return {"cudaErrorLaunchFailure", "unspecified launch failure"};
    case Status::NotSupported:
        return {"cudaErrorNotSupported", "operation not supported"};
    }
    return {"unrecognized error code", "unrecognized error code"};
}

} // namespace strideview
