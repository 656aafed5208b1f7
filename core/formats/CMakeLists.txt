find_library(CSV_LIBRARY csv REQUIRED)
add_library(strideview_formats STATIC
    expansion.cpp
    matrix_file.cpp
    npy.cpp
    output_file.cpp
    text_cell.cpp
    text_dialect.cpp
    text_rows.cpp
    text_table.cpp)
target_link_libraries(strideview_formats PUBLIC strideview_core Qt6::Core PRIVATE ${CSV_LIBRARY})
add_subdirectory(text)
