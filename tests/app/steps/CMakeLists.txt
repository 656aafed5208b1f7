target_sources(app_tests PRIVATE
    finding_scene_test.cpp
    program_scene_test.cpp
    program_view_test.cpp
    scene_test.cpp
    steps_view_test.cpp)
add_suites(FindingScene ProgramScene ProgramView Scene StepsView)
