foreach(header
        cooperative_groups.h cuComplex.h cuda_runtime.h math_constants.h omp.h
        strideview/atomics.h strideview/collectives.h strideview/constant_warp_size.h
        strideview/device_library.h
        strideview/device_properties.h strideview/error_codes.h strideview/intrinsics.h
        strideview/maths.h strideview/nvcc_overloads.h strideview/occupancy.h strideview/runtime_api.h
        strideview/runtime_overloads.h strideview/runtime_types.h strideview/threads.h
        strideview/host_file.h strideview/nvtx.h
        strideview/vector_types.h
        cuda_bf16.h cuda_fp16.h strideview/graph_api.h strideview/launches.h
        strideview/short_floats.h strideview/texture_api.h strideview/textures.h)
    configure_file(${header} ${support_folder}/include/${header} COPYONLY)
endforeach()

# Other headers that programs name, whose contents they have already.
foreach(header
        builtin_types.h cuda.h cuda_device_runtime_api.h cuda_profiler_api.h cuda_runtime_api.h
        device_atomic_functions.h device_functions.h device_launch_parameters.h device_types.h
        driver_functions.h driver_types.h host_defines.h math_functions.h
        vector_functions.h vector_types.h common_functions.h host_config.h crt/host_defines.h
        sm_11_atomic_functions.h sm_12_atomic_functions.h sm_13_double_functions.h
        sm_20_atomic_functions.h sm_20_intrinsics.h sm_30_intrinsics.h sm_32_atomic_functions.h
        sm_32_intrinsics.h sm_35_atomic_functions.h sm_60_atomic_functions.h
        sm_35_intrinsics.h sm_61_intrinsics.h device_double_functions.h crt/device_functions.h
        crt/math_functions.h channel_descriptor.h library_types.h surface_types.h texture_types.h
        cuda_texture_types.h cuda_surface_types.h texture_fetch_functions.h surface_functions.h
        surface_indirect_functions.h texture_indirect_functions.h)
    file(CONFIGURE OUTPUT ${support_folder}/include/${header} CONTENT "#include <cuda_runtime.h>\n")
endforeach()
foreach(header reduce.h scan.h)
    file(CONFIGURE OUTPUT ${support_folder}/include/cooperative_groups/${header}
        CONTENT "#include <strideview/collectives.h>\n")
endforeach()
foreach(header nvToolsExt.h nvToolsExtCuda.h nvToolsExtCudaRt.h nvtx3/nvToolsExt.h
        nvtx3/nvToolsExtCuda.h nvtx3/nvToolsExtCudaRt.h nvtx3/nvtx3.hpp)
    file(CONFIGURE OUTPUT ${support_folder}/include/${header} CONTENT "#include <strideview/nvtx.h>\n")
endforeach()
