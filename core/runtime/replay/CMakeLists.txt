target_sources(strideview_simulator PRIVATE
    block_dependencies.cpp
    block_timeline.cpp
    block_tracer.cpp
    explanation_builder.cpp
    launch_keeper.cpp
    replay.cpp
    replayed_launch.cpp
    trace_hooks.cpp
    traced_memory.cpp
    traced_symbols.cpp
    value_graph.cpp)
