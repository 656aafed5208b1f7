target_sources(app_tests PRIVATE
    interop_test.cpp
    live_view_test.cpp)
add_suites(LiveView Interop)
