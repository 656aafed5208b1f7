target_sources(strideview_formats PRIVATE
    csv_writer.cpp
    lines.cpp
    matrix_market.cpp)
