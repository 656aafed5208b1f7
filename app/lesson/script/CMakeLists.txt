find_package(PkgConfig REQUIRED)
pkg_check_modules(toml REQUIRED tomlplusplus)
target_link_libraries(strideview_app PRIVATE ${toml_LINK_LIBRARIES})
set_source_files_properties(lesson_reader.cpp toml_keys.cpp TARGET_DIRECTORY strideview_app
    PROPERTIES COMPILE_OPTIONS "${toml_CFLAGS}")
target_sources(strideview_app PRIVATE
    expression.cpp
    fact_forms.cpp
    facts.cpp
    facts_cells.cpp
    lesson_reader.cpp
    library.cpp
    places.cpp
    program_text.cpp
    stage_run.cpp
    toml_keys.cpp)
