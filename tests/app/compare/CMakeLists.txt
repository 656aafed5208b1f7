target_sources(app_tests PRIVATE compare_view_test.cpp)
add_suites(CompareView)
