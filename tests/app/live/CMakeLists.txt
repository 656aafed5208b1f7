target_sources(app_tests PRIVATE
    inspector_test.cpp
    interop_test.cpp
    interop_view_test.cpp
    live_view_test.cpp)
add_suites(LiveView Inspector Interop InteropView)
