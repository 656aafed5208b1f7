find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS context)

# Stands in for NVIDIA's runtime library, and has the hooks that the compiler pass calls.
add_library(strideview_simulator SHARED
    api_copies.cpp
    api_device.cpp
    api_launch.cpp
    api_memory.cpp
    api_streams.cpp
    device_hooks.cpp
    device_library.cpp
    host_hooks.cpp
    kernel_findings.cpp
    kernel_run.cpp
    machine.cpp
    pending_work.cpp
    scheduler.cpp)
target_link_libraries(strideview_simulator PRIVATE strideview_recorder Boost::context)
target_compile_options(strideview_simulator PRIVATE -fno-semantic-interposition -fno-plt)
set_target_properties(strideview_simulator PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${support_folder} BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH $ORIGIN)
compile_by_folder(strideview_simulator)
