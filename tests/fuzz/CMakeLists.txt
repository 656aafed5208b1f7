add_custom_target(fuzzers)

# Makes the libFuzzer program `name` from name.cpp. Other builds compile it without linking, so that
# it is linted and stays in step with the reader.
function(add_fuzzer name)
    if(STRIDEVIEW_FUZZ)
        add_executable(${name} ${name}.cpp)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${name}.cpp)
    endif()
    target_link_libraries(${name} PRIVATE strideview_formats)
    add_dependencies(fuzzers ${name})
endfunction()

add_fuzzer(matrix_market_fuzzer)
add_fuzzer(text_file_fuzzer)
add_fuzzer(text_table_fuzzer)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/binary/CMakeLists.txt)
    add_subdirectory(binary)
endif()
