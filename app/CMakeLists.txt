find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets Charts)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Everything but main(), so that tests drive the real window.
add_library(strideview_app STATIC ${PROJECT_SOURCE_DIR}/resources/strideview.qrc)
foreach(folder bench charts cli compare export jobs lesson live look open program steps window)
    add_subdirectory(${folder})
endforeach()
set_target_properties(strideview_app PROPERTIES AUTOMOC ON AUTORCC ON)
set_source_files_properties(cli/options.cpp PROPERTIES
    COMPILE_DEFINITIONS STRIDEVIEW_VERSION="${PROJECT_VERSION}")
target_link_libraries(strideview_app
    PUBLIC strideview_kernels strideview_formats strideview_program Qt6::Widgets Qt6::OpenGLWidgets
    PRIVATE Qt6::Charts CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(strideview main.cpp)
target_link_libraries(strideview PRIVATE strideview_app)
