target_sources(strideview_kernels PRIVATE inspector.cpp)

if(STRIDEVIEW_HAS_CUDA)
    target_sources(strideview_kernels PRIVATE reduce_gpu.cu)
    set_source_files_properties(inspector.cpp TARGET_DIRECTORY strideview_kernels PROPERTIES
        COMPILE_DEFINITIONS STRIDEVIEW_GPU_REDUCTIONS)
endif()
