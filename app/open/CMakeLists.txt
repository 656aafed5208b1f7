target_sources(strideview_app PRIVATE
    matrix_opener.cpp)
