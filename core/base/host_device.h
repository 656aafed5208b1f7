#pragma once

// Marks code that both the CUDA and the CPU launchers compile. Headers that use it are C++17.
#ifdef __CUDACC__
#define SV_HOST_DEVICE __host__ __device__
#else
#define SV_HOST_DEVICE
#endif
