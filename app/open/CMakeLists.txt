target_sources(strideview_widgets PRIVATE
    array_dialog.cpp
    changed_file_offer.cpp
    index_boxes.cpp
    matrix_opener.cpp
    raw_dialog.cpp)
