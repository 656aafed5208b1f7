# A plugin must be built against the same major version as the clang that loads it. It takes LLVM's
# symbols from that process.
find_program(LLVM_CONFIG llvm-config-19 REQUIRED)
execute_process(COMMAND ${LLVM_CONFIG} --includedir
    OUTPUT_VARIABLE llvm_headers OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

add_library(strideview_pass MODULE
    absent_lanes.cpp
    argument_arrays.cpp
    arithmetic.cpp
    builtin_indices.cpp
    code_generation.cpp
    cost_hooks.cpp
    debug_types.cpp
    declarations.cpp
    device_module.cpp
    device_side.cpp
    device_variables.cpp
    host_loops.cpp
    host_side.cpp
    host_waits.cpp
    index_terms.cpp
    inlined_checks.cpp
    instrumenter.cpp
    kernel_faults.cpp
    launches.cpp
    line_hooks.cpp
    loop_rounds.cpp
    nvcc_refusals.cpp
    nvcc_rules.cpp
    plugin.cpp
    print_positions.cpp
    resumable_kernels.cpp
    row_length.cpp
    skipped_barriers.cpp
    taint.cpp
    traced_function.cpp
    traced_lines.cpp
    traced_tables.cpp
    traced_values.cpp
    units.cpp
    unused_bytes.cpp
    value_uses.cpp)
target_include_directories(strideview_pass PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(strideview_pass SYSTEM PRIVATE ${llvm_headers})
target_compile_options(strideview_pass PRIVATE -O1 -fno-rtti -fno-exceptions)
set_target_properties(strideview_pass PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${support_folder})
add_dependencies(strideview_pass strideview_inlined)
compile_by_folder(strideview_pass)
