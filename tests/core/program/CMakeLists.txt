file(CREATE_LINK ${PROJECT_SOURCE_DIR}/tests/programs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/test-data/programs SYMBOLIC)

add_executable(program_tests
    build_failure_test.cpp
    building_test.cpp
    corpus_test.cpp
    features_test.cpp
    gpu_route_test.cpp
    header_cache_test.cpp
    launch_list_test.cpp
    limits_test.cpp
    recording_test.cpp
    supervision_test.cpp
    time_limit_test.cpp)
target_link_libraries(program_tests PRIVATE strideview_program GTest::gmock GTest::gtest_main)
compile_by_folder(program_tests)
gtest_discover_tests(program_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
