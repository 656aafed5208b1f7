add_library(strideview_program STATIC
    source_file.cpp)
target_link_libraries(strideview_program PUBLIC strideview_core Qt6::Core)
