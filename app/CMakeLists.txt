find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets Charts)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Everything but main(), so that tests drive the real window.
add_library(strideview_app STATIC
    charts/residual_chart.cpp
    jobs/background_job.cpp
    jobs/live_session.cpp
    jobs/load_job.cpp
    jobs/run_job.cpp
    jobs/trace_jobs.cpp
    jobs/workload.cpp
    live/colour_bar.cpp
    live/gl_surface.cpp
    live/live_canvas.cpp
    live/live_controller.cpp
    live/live_frame.cpp
    live/live_options.cpp
    live/live_view.cpp
    look/dialogs.cpp
    look/glyph_button.cpp
    look/notice_bar.cpp
    look/pan_zoom_widget.cpp
    look/theme.cpp
    look/view.cpp
    look/widgets.cpp
    window/application.cpp
    window/banner.cpp
    window/device_button.cpp
    window/job_indicator.cpp
    window/main_window.cpp
    window/main_window_content.cpp
    window/preferences.cpp
    window/source_panel.cpp
    window/top_bar.cpp
    window/workspace.cpp
    ${PROJECT_SOURCE_DIR}/resources/strideview.qrc)
add_subdirectory(cli)
add_subdirectory(program)
add_subdirectory(steps)
set_target_properties(strideview_app PROPERTIES AUTOMOC ON AUTORCC ON)
set_source_files_properties(cli/options.cpp PROPERTIES
    COMPILE_DEFINITIONS STRIDEVIEW_VERSION="${PROJECT_VERSION}")
target_link_libraries(strideview_app
    PUBLIC strideview_kernels strideview_formats strideview_program Qt6::Widgets Qt6::OpenGLWidgets
    PRIVATE Qt6::Charts CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(strideview main.cpp)
target_link_libraries(strideview PRIVATE strideview_app)
