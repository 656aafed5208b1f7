// Stands in for the header of cuRAND's host API on the simulated device.
#pragma once
#pragma clang system_header

// Programs test this to see whether cuRAND's types are there.
#define CURAND_H_

#include <cuda_runtime.h>

#include <strideview/curand_api.h>
