# What goes into a user's program. It is looked for in ../lib/strideview from the executable.
set(support_folder ${PROJECT_BINARY_DIR}/lib/strideview)
add_subdirectory(include)
add_subdirectory(pass)
add_subdirectory(recorder)
add_subdirectory(simulator)

add_library(strideview_program STATIC
    channel.cpp
    child_process.cpp
    clang_build.cpp
    diagnostics.cpp
    installation.cpp
    nvcc_build.cpp
    program.cpp
    source_file.cpp
    source_text.cpp
    supervised_run.cpp
    trace_assembly.cpp
    workshop.cpp)
target_link_libraries(strideview_program PUBLIC strideview_gpu Qt6::Core)
add_dependencies(strideview_program strideview_pass strideview_simulator)
