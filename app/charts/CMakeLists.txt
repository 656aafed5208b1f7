target_sources(strideview_app PRIVATE
    residual_chart.cpp)
