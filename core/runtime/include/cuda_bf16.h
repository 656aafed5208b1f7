// Stands in for NVIDIA's header of bfloat16, which also brings half precision along.
#pragma once
#pragma clang system_header

#include "cuda_fp16.h"

#define __CUDA_BF16_H__

#define __SV_T __nv_bfloat16
#define __SV_PAIR __nv_bfloat162
#define __SV_STORED __bf16
#define __SV_NAME(start, end) start##bfloat16##end
#define __SV_NAMES(start, middle, end) start##bfloat16##middle##bfloat16##end
#include "strideview/short_floats.h"

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
