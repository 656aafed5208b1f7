target_sources(strideview_simulator PRIVATE
    array_copies.cpp
    arrays.cpp
    coordinate_ranges.cpp
    sampling.cpp
    texture_objects.cpp
    texture_reports.cpp)
