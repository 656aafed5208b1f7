target_sources(strideview_app PRIVATE
    live_frame_timing.cpp
    target_text.cpp
    targets.cpp)
