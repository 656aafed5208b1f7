find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets Charts)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Everything but main(), so that tests drive the real window.
add_library(strideview_app STATIC
    charts/residual_chart.cpp
    cli/command_line.cpp
    cli/commands.cpp
    cli/options.cpp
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
    look/glyph_button.cpp
    look/pan_zoom_widget.cpp
    look/theme.cpp
    look/view.cpp
    look/widgets.cpp
    steps/caption_card.cpp
    steps/playhead.cpp
    steps/run_options.cpp
    steps/scene/cell_reader.cpp
    steps/scene/figure_builder.cpp
    steps/scene/figures.cpp
    steps/scene/fold.cpp
    steps/scene/geometry.cpp
    steps/scene/marks.cpp
    steps/scene/picture.cpp
    steps/scene/plan.cpp
    steps/scene/scene_builder.cpp
    steps/scene/scene_fonts.cpp
    steps/scene/scene_painter.cpp
    steps/scene/wording.cpp
    steps/step_list.cpp
    steps/step_list_model.cpp
    steps/steps_canvas.cpp
    steps/steps_view.cpp
    steps/transport_bar.cpp
    window/application.cpp
    window/banner.cpp
    window/device_button.cpp
    window/job_indicator.cpp
    window/main_window.cpp
    window/preferences.cpp
    window/source_panel.cpp
    window/top_bar.cpp
    ${PROJECT_SOURCE_DIR}/resources/strideview.qrc)
set_target_properties(strideview_app PROPERTIES AUTOMOC ON AUTORCC ON)
set_source_files_properties(cli/options.cpp PROPERTIES
    COMPILE_DEFINITIONS STRIDEVIEW_VERSION="${PROJECT_VERSION}")
target_link_libraries(strideview_app
    PUBLIC strideview_kernels strideview_formats Qt6::Widgets Qt6::OpenGLWidgets
    PRIVATE Qt6::Charts CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(strideview main.cpp)
target_link_libraries(strideview PRIVATE strideview_app)
