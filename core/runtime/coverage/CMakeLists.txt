target_sources(strideview_simulator PRIVATE
    coverage_writer.cpp
    use_counts.cpp)
