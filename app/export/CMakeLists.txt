target_sources(strideview_app PRIVATE
    export.cpp)
