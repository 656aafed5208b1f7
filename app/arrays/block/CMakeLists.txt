target_sources(strideview_drawing PRIVATE
    block_viewer.cpp
    replay_cells.cpp
    thread_values.cpp)
