target_sources(core_tests PRIVATE
    csv_writer_test.cpp
    matrix_market_test.cpp)
