target_sources(strideview_widgets PRIVATE
    bar_chart.cpp
    line_chart.cpp
    marker.cpp
    panel_chart.cpp
    residual_chart.cpp
    small_chart.cpp
    value_charts.cpp)
