target_sources(strideview_drawing PRIVATE
    frame_batch.cpp
    frame_pacer.cpp
    live_frame.cpp
    live_run.cpp
    rate_meter.cpp)
