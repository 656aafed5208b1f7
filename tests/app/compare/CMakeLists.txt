target_sources(app_tests PRIVATE compare_view_test.cpp results_page_test.cpp)
add_suites(CompareView ResultsPage)
