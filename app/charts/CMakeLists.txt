target_sources(strideview_app PRIVATE
    residual_chart.cpp
    small_chart.cpp
    value_charts.cpp)
