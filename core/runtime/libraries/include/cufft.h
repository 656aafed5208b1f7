// Stands in for cuFFT's header on the simulated device.
#pragma once
#pragma clang system_header

// Programs test this to see whether cuFFT's types are there.
#define _CUFFT_H_

#include <cuComplex.h>

#include <strideview/cufft_api.h>
