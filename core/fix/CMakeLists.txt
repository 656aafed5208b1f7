# The program that writes out clang's syntax tree. It is a process of its own, so that Strideview
# starts without libclang, and outlives its crashes.
execute_process(COMMAND ${LLVM_CONFIG} --includedir --libdir
    OUTPUT_VARIABLE llvm_folders OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" llvm_folders "${llvm_folders}")
find_path(LIBCLANG_HEADERS clang-c/Index.h HINTS ${llvm_folders} REQUIRED)
find_library(LIBCLANG NAMES clang-19 clang HINTS ${llvm_folders} REQUIRED)
add_executable(strideview_syntax_reader syntax_reader/main.cpp)
target_include_directories(strideview_syntax_reader PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(strideview_syntax_reader SYSTEM PRIVATE ${LIBCLANG_HEADERS})
target_link_libraries(strideview_syntax_reader PRIVATE ${LIBCLANG})
set_target_properties(strideview_syntax_reader PROPERTIES
    OUTPUT_NAME syntax_reader RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/strideview)

# Works out the edits that may cure a finding, and tries them.
add_library(strideview_fix STATIC
    edited_text.cpp
    edits.cpp
    evidence.cpp
    fix.cpp
    memory_calls.cpp
    rounds.cpp
    rules/barriers.cpp
    rules/bounds.cpp
    rules/directions.cpp
    rules/frees.cpp
    rules/guards.cpp
    rules/host_accesses.cpp
    rules/kernel_arguments.cpp
    rules/launches.cpp
    rules/pitches.cpp
    rules/races.cpp
    rules/size_variants.cpp
    rules/sizes.cpp
    rules/tables.cpp
    rules/unwritten.cpp
    rules/waits.cpp
    syntax.cpp
    syntax_tree.cpp
    trial.cpp)
target_link_libraries(strideview_fix PUBLIC strideview_program)
# Its time goes into the runs that it starts, so optimising it would only slow the build.
target_compile_options(strideview_fix PRIVATE -O0)
add_dependencies(strideview_fix strideview_syntax_reader)
compile_by_folder(strideview_fix WITH_SUBFOLDERS core)
