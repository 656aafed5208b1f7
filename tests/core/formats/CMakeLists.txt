target_sources(core_tests PRIVATE
    npy_test.cpp
    output_file_test.cpp
    text_table_test.cpp)
add_subdirectory(text)
