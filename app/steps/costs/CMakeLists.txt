target_sources(strideview_drawing PRIVATE
    costs_drawing.cpp
    costs_picture.cpp
    costs_table.cpp
    table_drawing.cpp
    warp_drawing.cpp
    warp_pattern.cpp)
