target_sources(strideview_commands PRIVATE
    live_frame_timing.cpp
    target_text.cpp
    targets.cpp)
