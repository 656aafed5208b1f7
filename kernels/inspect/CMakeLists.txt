target_sources(strideview_kernels PRIVATE bin_edges.cpp inspector.cpp)

if(STRIDEVIEW_HAS_CUDA)
    target_sources(strideview_kernels PRIVATE reduce_gpu.cu)
    target_compile_definitions(strideview_kernels PRIVATE STRIDEVIEW_GPU_REDUCTIONS)
endif()
