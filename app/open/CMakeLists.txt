target_sources(strideview_app PRIVATE
    array_dialog.cpp
    matrix_opener.cpp
    raw_dialog.cpp)
