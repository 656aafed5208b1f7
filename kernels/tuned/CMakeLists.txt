target_sources(strideview_kernels PRIVATE relax_cpu.cpp threaded_copy.cpp transpose_cpu.cpp)

if(STRIDEVIEW_HAS_CUDA)
    target_sources(strideview_kernels PRIVATE relax_gpu.cu transpose_gpu.cu)
endif()
