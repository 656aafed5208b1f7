# Stands in for NVIDIA's runtime library, and has the hooks that the compiler pass calls.
add_library(strideview_simulator SHARED
    ../inlined/device_checks.cpp
    ../inlined/host_checks.cpp
    api_copies.cpp
    api_device.cpp
    api_errors.cpp
    api_hints.cpp
    api_kernels.cpp
    api_launch.cpp
    api_memory.cpp
    api_streams.cpp
    child_launches.cpp
    cooperative_launches.cpp
    device_description.cpp
    device_faults.cpp
    device_library.cpp
    device_maths.cpp
    graphs.cpp
    host_hooks.cpp
    host_timing.cpp
    kernel_output.cpp
    launcher.cpp
    machine.cpp
    nvcc_warnings.cpp
    pending_work.cpp
    program_variables.cpp
    prototyped_functions.cpp
    short_floats.cpp
    stream_clashes.cpp)
foreach(folder costs coverage executor replay textures)
    add_subdirectory(../${folder} ${folder})
endforeach()
target_link_libraries(strideview_simulator PRIVATE strideview_recorder PkgConfig::xxhash)
# See executor/fiber.h.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS context)
    target_link_libraries(strideview_simulator PRIVATE Boost::context)
endif()
# The library is loaded as the program starts, so its thread-local variables need no look-up.
target_compile_options(strideview_simulator PRIVATE
    -fno-semantic-interposition -fno-plt -ftls-model=initial-exec)
set_target_properties(strideview_simulator PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${support_folder} BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH $ORIGIN)
compile_by_folder(strideview_simulator)
