target_sources(strideview_widgets PRIVATE
    caption_card.cpp
    finding_card.cpp
    legend_row.cpp
    playhead.cpp
    run_options.cpp
    scene_camera.cpp
    scrubber.cpp
    step_follower.cpp
    step_list.cpp
    step_list_model.cpp
    steps_canvas.cpp
    steps_view.cpp
    transport_bar.cpp
    view_as.cpp
    view_as_dialog.cpp)
add_subdirectory(launch)
add_subdirectory(scene)
