find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
# Debian 12 and Ubuntu 24.04 give this header-only library different CMake package names.
find_path(MSGPACK_INCLUDE_DIR msgpack.hpp REQUIRED)

# No Qt and no CUDA.
add_library(strideview_core STATIC
    base/host_memory.cpp
    base/text.cpp
    device/address_space.cpp
    device/device.cpp
    device/runtime.cpp
    device/simulated_arrays.cpp
    device/simulated_device.cpp
    device/status.cpp
    layout/device_matrix.cpp
    layout/device_matrix_copies.cpp
    layout/host_matrix.cpp
    layout/layout.cpp
    layout/placed_blocks.cpp
    matrix/convert.cpp
    matrix/element.cpp
    matrix/element_type.cpp
    matrix/matrix.cpp
    matrix/sample.cpp
    matrix/shape.cpp
    matrix/statistics.cpp
    trace/captions.cpp
    trace/chunk_store.cpp
    trace/codec.cpp
    trace/framing.cpp
    trace/narration.cpp
    trace/recorder.cpp
    trace/recorder_memory.cpp
    trace/region.cpp
    trace/trace.cpp
    trace/trace_file.cpp
    trace/trace_index.cpp
    trace/trace_writer.cpp
    trace/write_history.cpp)
target_include_directories(strideview_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(strideview_core SYSTEM PRIVATE ${MSGPACK_INCLUDE_DIR})
target_compile_definitions(strideview_core PRIVATE MSGPACK_NO_BOOST)
target_link_libraries(strideview_core PUBLIC fmt::fmt PRIVATE PkgConfig::zstd PkgConfig::xxhash)

# The runtime is linked statically and finds the driver when it is first used, so the program
# starts on machines that have neither.
if(STRIDEVIEW_HAS_CUDA)
    add_library(strideview_gpu STATIC device/gpu_cuda.cpp)
    target_link_libraries(strideview_gpu PUBLIC CUDA::cudart_static)
else()
    add_library(strideview_gpu STATIC device/gpu_absent.cpp)
endif()
target_link_libraries(strideview_gpu PUBLIC strideview_core)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
add_subdirectory(formats)
add_subdirectory(check)
if(STRIDEVIEW_APP)
    add_subdirectory(program)
endif()
