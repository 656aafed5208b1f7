target_sources(strideview_app PRIVATE
    bench_result.cpp
    timing.cpp)
