# The compiler pass links this bitcode into a user's program, so it is made by the same clang. The
# source comes on standard input, or the installed file would name the checkout.
find_program(STRIDEVIEW_CLANG clang++-19 REQUIRED)
foreach(name device_checks host_checks)
    add_custom_command(OUTPUT ${support_folder}/${name}.bc
        COMMAND ${STRIDEVIEW_CLANG} -std=c++20 -O2 -DNDEBUG -fPIC -ftls-model=initial-exec
            -fno-exceptions -fno-strict-aliasing -fno-vectorize -fno-slp-vectorize
            -I ${PROJECT_SOURCE_DIR} -MD -MF ${CMAKE_CURRENT_BINARY_DIR}/${name}.d
            -emit-llvm -c -o ${support_folder}/${name}.bc
            -x c++ - < ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cpp
        DEPENDS ${name}.cpp
        DEPFILE ${name}.d
        VERBATIM)
    list(APPEND bitcode ${support_folder}/${name}.bc)
endforeach()
add_custom_target(strideview_inlined DEPENDS ${bitcode})
