target_sources(strideview_widgets PRIVATE
    bench_options.cpp
    chart_board.cpp
    compare_view.cpp
    cost_plots.cpp
    cost_words.cpp
    measurer.cpp
    results_page.cpp
    sweep_key.cpp)
