target_sources(strideview_kernels PRIVATE image_textures.cpp)

if(STRIDEVIEW_HAS_CUDA)
    target_sources(strideview_kernels PRIVATE rotate_image_gpu.cu)
    target_compile_definitions(strideview_kernels PRIVATE STRIDEVIEW_GPU_IMAGES)
endif()
