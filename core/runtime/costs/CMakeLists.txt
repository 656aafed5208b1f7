target_sources(strideview_simulator PRIVATE
    access_log.cpp
    cost_tally.cpp)
