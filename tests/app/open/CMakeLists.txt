target_sources(app_tests PRIVATE
    opening_test.cpp)
add_suites(Opening)
