// Stands in for NVIDIA's header on the simulated device. It is included before the first line of
// every program, as nvcc does with the real one.
#pragma once
#pragma clang system_header

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 88
#define CUDART_VERSION 13000
#define CUDA_VERSION 13000
#define CUDARTAPI
#define CUDART_CB
// Programs test these to see whether the runtime's types are there.
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__

// The compiler pass reads from these annotations how the program has declared its functions and
// variables, which the code itself no longer shows.
#if defined(__CUDA_ARCH__)
#define __SV_DECLARED(...) annotate(__VA_ARGS__)
#else
#define __SV_DECLARED(...)
#endif

#define __host__ __attribute__((host, __SV_DECLARED("sv_host")))
#define __device__ __attribute__((device, __SV_DECLARED("sv_device")))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant, __SV_DECLARED("sv_constant")))
// Clang's own attribute for managed variables has no effect in CUDA, so the compiler pass
// recognises them by this section.
#define __managed__ __attribute__((device, section("strideview_managed")))
#define __forceinline__ inline
#define __launch_bounds__(...) __attribute__((__SV_DECLARED("sv_bounds", __VA_ARGS__)))
#define __cluster_dims__(...) __attribute__((unavailable("Strideview lacks: clusters of blocks")))
#define __maxnreg__(registers)
#define __inline_hint__
#define __nv_pure__
#define __grid_constant__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)

// These functions are always inlined, so that a finding about an access inside one is placed at the
// line of the user's call.
#define __SV_DEVICE static inline __attribute__((always_inline, device))
#define __SV_HOST static inline __attribute__((always_inline))
#define __SV_BOTH static inline __attribute__((always_inline, host, device))
#define __SV_METHOD __attribute__((always_inline, device))

// The device's versions of C's functions must be declared first, or the C++ library's headers would
// not bring them into namespace std.
#include "strideview/device_library.h"

// nvcc includes these headers without being asked, and programs rely on that.
#include <assert.h>
#include <cmath>
#include <cstdlib>
#include <ctype.h>
#include <initializer_list>
#include <limits.h>
#include <limits>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <type_traits>
#include <utility>

#include "strideview/runtime_api.h"
#include "strideview/vector_types.h"

#include "strideview/nvcc_overloads.h"

#include "strideview/runtime_overloads.h"

#include "strideview/atomics.h"
#include "strideview/intrinsics.h"
#include "strideview/maths.h"
#include "strideview/occupancy.h"
#include "strideview/threads.h"

#include "strideview/launches.h"
#include "strideview/textures.h"
