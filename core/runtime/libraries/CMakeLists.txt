# Thrust's device system, cuBLAS, cuFFT and cuRAND for the simulated device. Only the programs that
# call into this library load it.
pkg_check_modules(blas REQUIRED IMPORTED_TARGET blas-netlib)
pkg_check_modules(fftw_double REQUIRED IMPORTED_TARGET fftw3)
add_library(strideview_libraries SHARED
    blas_call.cpp
    blas_handles.cpp
    blas_level1.cpp
    blas_level2.cpp
    blas_level3.cpp
    blas_products.cpp
    fft.cpp
    library_call.cpp
    library_copy.cpp
    operand.cpp
    random.cpp
    thrust_calls.cpp)
target_link_libraries(strideview_libraries PRIVATE
    strideview_simulator strideview_recorder PkgConfig::blas PkgConfig::fftw_double)
# The arithmetic is the packaged libraries', so more optimising would only lengthen the build.
target_compile_options(strideview_libraries PRIVATE -Og)
set_target_properties(strideview_libraries PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${support_folder} BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH $ORIGIN)
compile_by_folder(strideview_libraries)

add_subdirectory(include)
