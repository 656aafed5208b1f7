#pragma once

#include "core/device/rules/arrays.h"
#include "core/runtime/executor/texture.h"
#include "core/runtime/recorder/call.h"

namespace strideview::runtime {

/// A CUDA array of the simulated device. Its handle is the address of its allocation, in which the
/// texels lie in packed rows.
struct CudaArray {
    TrackedAllocation* allocation;
    cudaChannelFormatDesc format;
    /// These two are as the program has given them.
    cudaExtent extent;
    unsigned flags;
    Axes axes;
    rules::Array texels;
};

/// Returns null unless the handle is that of an array which has not been freed.
const CudaArray* arrayOf(cudaArray_const_t handle);

/// Returns how many channels a format has, or 0 if no GPU has such a format.
std::uint32_t channelsOf(const cudaChannelFormatDesc& format);
/// The type of a texel, such as float2. The format must be valid.
const DataType* texelTypeOf(const cudaChannelFormatDesc& format);

/// The status with which the runtime refuses a call, and the finding that says why.
struct Refusal {
    cudaError_t status;
    Report report;
};

} // namespace strideview::runtime
