target_sources(strideview_formats PRIVATE
    ascii_grid.cpp
    bracketed_array.cpp
    cell_values.cpp
    csv_writer.cpp
    lines.cpp
    matrix_market.cpp
    octave_text.cpp
    octave_variables.cpp
    patterns.cpp
    row_lengths.cpp
    sample.cpp
    text_cell.cpp
    text_dialect.cpp
    text_file.cpp
    text_rows.cpp
    text_table.cpp
    words.cpp)
