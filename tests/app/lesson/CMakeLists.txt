file(CREATE_LINK ${PROJECT_SOURCE_DIR}/tests/data/lessons ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/test-data/lessons
    SYMBOLIC)
target_sources(app_tests PRIVATE
    built_in_lessons_test.cpp
    lesson_script_test.cpp
    lesson_window_test.cpp)
add_suites(BuiltInLessons LessonsOnGpu LessonScript LessonWindow)
