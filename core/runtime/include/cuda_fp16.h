// Stands in for NVIDIA's header of half precision.
#pragma once
#pragma clang system_header

#include "cuda_runtime.h"

#define __CUDA_FP16_H__

#define __SV_T __half
#define __SV_PAIR __half2
#define __SV_STORED _Float16
#define __SV_NAME(start, end) start##half##end
#define __SV_NAMES(start, middle, end) start##half##middle##half##end
#include "strideview/short_floats.h"

using half = __half;
using half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
