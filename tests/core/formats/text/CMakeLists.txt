target_sources(core_tests PRIVATE
    bracketed_array_test.cpp
    csv_writer_test.cpp
    described_text_test.cpp
    matrix_market_test.cpp
    text_table_test.cpp)
