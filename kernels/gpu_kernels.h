#pragma once

#include "core/layout/matrix_view.h"
#include "kernels/kernel.h"
#include "kernels/paint_gpu.h" // its launch is part of this header's interface

#include <cuda_runtime_api.h>

namespace strideview {

cudaError_t launchRuleKernel(Kernel kernel, ElementType type, const MatrixView& in,
                             const MatrixView& out, double* change,
                             const KernelArguments& arguments = {});

inline dim3 toDim3(const std::array<unsigned, 3>& size) {
    return {size[0], size[1], size[2]};
}

} // namespace strideview
