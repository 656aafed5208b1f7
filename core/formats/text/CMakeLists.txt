target_sources(strideview_formats PRIVATE
    bracketed_array.cpp
    cell_values.cpp
    csv_writer.cpp
    lines.cpp
    matrix_market.cpp
    patterns.cpp
    row_lengths.cpp
    sample.cpp
    text_cell.cpp
    text_dialect.cpp
    text_rows.cpp
    text_table.cpp)
