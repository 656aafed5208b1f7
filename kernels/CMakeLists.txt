find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(strideview_kernels STATIC backend.cpp cpu_launcher.cpp kernel.cpp kernel_run.cpp)
target_link_libraries(strideview_kernels PUBLIC strideview_gpu PRIVATE OpenMP::OpenMP_CXX)
# Without fused multiply-add, the CPU and the GPU give the same bits.
target_compile_options(strideview_kernels PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>"
    "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;--threads=0;-Xcompiler=-Wall,-Wextra>")

if(STRIDEVIEW_HAS_CUDA)
    target_sources(strideview_kernels PRIVATE gpu_kernels.cu gpu_launcher.cpp interop_texture.cpp)
else()
    target_sources(strideview_kernels PRIVATE gpu_absent.cpp)
endif()
