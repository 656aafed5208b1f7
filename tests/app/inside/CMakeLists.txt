target_sources(app_tests PRIVATE
    inside_launch_test.cpp
    page_geometry_test.cpp
    whole_arrays_test.cpp)
add_suites(InsideLaunch PageGeometry WholeArrays)
