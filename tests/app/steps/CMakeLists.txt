target_sources(app_tests PRIVATE
    costs_drawing_test.cpp
    finding_scene_test.cpp
    legibility_test.cpp
    program_pictures_test.cpp
    program_scene_test.cpp
    program_view_test.cpp
    row_owner_test.cpp
    scene_test.cpp
    steps_view_test.cpp)
set_source_files_properties(program_pictures_test.cpp TARGET_DIRECTORY app_tests PROPERTIES
    COMPILE_DEFINITIONS STRIDEVIEW_PICTURED_PROGRAMS="${PROJECT_SOURCE_DIR}/tests/programs")
add_suites(CostsDrawing FindingScene Legibility ProgramPictures ProgramScene ProgramView RowOwner Scene StepsView)
