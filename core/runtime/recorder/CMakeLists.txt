pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw)

# It calls the CUDA runtime without linking one: the program brings NVIDIA's or the simulator.
add_library(strideview_recorder SHARED
    ../channel.cpp
    allocation_description.cpp
    call.cpp
    call_stack.cpp
    call_text.cpp
    content_writer.cpp
    copy_effects.cpp
    copy_suspicions.cpp
    debug_info.cpp
    debug_types.cpp
    endings.cpp
    finding_log.cpp
    first_contents.cpp
    host_heap.cpp
    namer.cpp
    parent_link.cpp
    queued_work.cpp
    device_backend.cpp
    scope.cpp
    session.cpp
    shape_clues.cpp
    size_expression.cpp
    source_tokens.cpp
    sources.cpp
    step_writer.cpp
    suspect_results.cpp
    symbols.cpp
    wrap_allocations.cpp
    wrap_copies.cpp
    wrap_files.cpp
    wrap_host_heap.cpp
    wrap_launches.cpp)
target_link_libraries(strideview_recorder PUBLIC strideview_check PkgConfig::libdw)
# Or the program's own, hooked copies of library templates would take the place of these.
target_link_options(strideview_recorder PUBLIC LINKER:-Bsymbolic-functions)
set_target_properties(strideview_recorder PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${support_folder})

# The linker's options that send a program's calls to the __wrap_ functions.
get_target_property(wrappers strideview_recorder SOURCES)
list(FILTER wrappers INCLUDE REGEX "^(wrap_|symbols)")
set(options "")
foreach(source ${wrappers})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    file(READ ${source} text)
    string(REGEX MATCHALL "__wrap_[A-Za-z0-9_]+" names "${text}")
    list(TRANSFORM names REPLACE "^__wrap_(.*)" "--wrap=\\1\n")
    string(JOIN "" options ${options} ${names})
endforeach()
file(CONFIGURE OUTPUT ${support_folder}/wrapped.txt CONTENT "${options}")
compile_by_folder(strideview_recorder)
