add_subdirectory(check)
if(NOT STRIDEVIEW_APP)
    return()
endif()

# What goes into a user's program. It is looked for in ../lib/strideview from the executable.
set(support_folder ${PROJECT_BINARY_DIR}/lib/strideview)
add_subdirectory(include)
add_subdirectory(inlined)
add_subdirectory(pass)
add_subdirectory(recorder)
add_subdirectory(simulator)
add_subdirectory(libraries)
