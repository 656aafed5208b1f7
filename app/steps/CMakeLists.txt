target_sources(strideview_widgets PRIVATE
    caption_card.cpp
    finding_card.cpp
    legend_row.cpp
    playhead.cpp
    playhead_selection.cpp
    run_options.cpp
    scrubber.cpp
    step_list.cpp
    step_list_model.cpp
    steps_canvas.cpp
    steps_canvas_follow.cpp
    steps_view.cpp
    transport_bar.cpp
    view_as.cpp
    view_as_dialog.cpp)
add_subdirectory(launch)
add_subdirectory(scene)
