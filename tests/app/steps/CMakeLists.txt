target_sources(app_tests PRIVATE
    scene_test.cpp
    steps_view_test.cpp)
add_suites(Scene StepsView)
