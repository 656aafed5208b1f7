// The types that NVIDIA's libraries share.
#pragma once
// NOLINTBEGIN(readability-identifier-naming,performance-enum-size)

enum cudaDataType_t {
    CUDA_R_32F = 0,
    CUDA_R_64F = 1,
    CUDA_R_16F = 2,
    CUDA_R_16BF = 14,
};
using cudaDataType = cudaDataType_t;
// NOLINTEND(readability-identifier-naming,performance-enum-size)
