# Builds a user's program and supervises its run.
add_library(strideview_program STATIC
    ../runtime/channel.cpp
    build_directory.cpp
    child_process.cpp
    clang_build.cpp
    diagnostics.cpp
    installation.cpp
    nvcc_build.cpp
    program.cpp
    source_file.cpp
    source_text.cpp
    supervised_run.cpp
    tool_runner.cpp
    trace_assembly.cpp)
target_link_libraries(strideview_program PUBLIC strideview_gpu Qt6::Core)
add_dependencies(strideview_program strideview_pass strideview_simulator)
compile_by_folder(strideview_program)
