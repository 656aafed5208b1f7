# Lessons are looked for in ../share/strideview from the executable. A link, so that a change to one
# needs no build.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/strideview)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/lessons ${PROJECT_BINARY_DIR}/share/strideview/lessons
    SYMBOLIC)

add_subdirectory(script)
