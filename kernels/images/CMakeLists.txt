target_sources(strideview_kernels PRIVATE image_textures.cpp)

if(STRIDEVIEW_HAS_CUDA)
    target_sources(strideview_kernels PRIVATE rotate_image_gpu.cu)
    set_source_files_properties(image_textures.cpp TARGET_DIRECTORY strideview_kernels PROPERTIES
        COMPILE_DEFINITIONS STRIDEVIEW_GPU_IMAGES)
endif()
