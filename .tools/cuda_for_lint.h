// What clang-tidy needs in place of the headers that nvcc includes unasked. Never compiled.
#pragma clang system_header

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

#include <cuda_runtime_api.h>
#include <string.h>

#include <__clang_cuda_builtin_vars.h>

#include <array>
#include <cmath>
#include <string>
#include <vector>

extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void* = nullptr);
__device__ void __syncthreads();
template <class T>
__device__ T __shfl_down_sync(unsigned, T, unsigned);
template <class T>
__device__ T __ldg(const T*);
__device__ float fabs(float);
__device__ double fabs(double);
__device__ double atomicAdd(double*, double);
__device__ unsigned atomicAdd(unsigned*, unsigned);
__device__ unsigned long long atomicAdd(unsigned long long*, unsigned long long);
__device__ void surf2Dwrite(unsigned, cudaSurfaceObject_t, int, int);
__device__ void* memcpy(void*, const void*, size_t);
template <class T>
__device__ T tex2DLayered(cudaTextureObject_t, float, float, int);
template <class T>
__device__ T tex2D(cudaTextureObject_t, float, float);

#pragma clang force_cuda_host_device begin
#include "kernels/dispatch.h"
#include "kernels/inspect/tallies.h"
#include "kernels/paint.h"
#include "kernels/tuned/slice_rows.h"
#pragma clang force_cuda_host_device end
