// Follows cuda_runtime.h in a C++ file. nvcc hands such a file to the host's compiler, which does
// not define these macros.
#pragma once

#undef __CUDACC__
#undef __NVCC__
