target_sources(strideview_drawing PRIVATE
    live_frame.cpp
    live_round.cpp)
