#pragma once

#include <cstdint>
#include <string_view>

namespace strideview {

/// The numbers are those of cudaError_t. A real GPU may answer with others besides.
enum class Status : std::uint16_t {
    Success = 0,
    InvalidValue = 1,
    MemoryAllocation = 2,
    InvalidConfiguration = 9,
    InvalidPitchValue = 12,
    InvalidSymbol = 13,
    InvalidDevicePointer = 17,
    InvalidChannelDescriptor = 20,
    InvalidMemcpyDirection = 21,
    InvalidDevice = 101,
    InvalidResourceHandle = 400,
    IllegalAddress = 700,
    MisalignedAddress = 716,
    LaunchFailure = 719,
    NotSupported = 801,
};

struct StatusText {
    /// "cudaErrorInvalidValue"
    std::string_view name;
    /// "invalid argument"
    std::string_view description;
};

/// What the CUDA runtime calls the statuses listed above.
StatusText textOf(Status status);

} // namespace strideview
