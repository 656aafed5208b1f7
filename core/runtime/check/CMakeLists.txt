# The rules that raise findings. No Qt: they go into users' programs.
add_library(strideview_check STATIC
    access_reports.cpp
    bounds_reports.cpp
    copy.cpp
    copy_rules.cpp
    data_type.cpp
    direction_rules.cpp
    failed_calls.cpp
    fault_reports.cpp
    free_rules.cpp
    host_use.cpp
    launch_rules.cpp
    tracked_allocation.cpp
    memory_map.cpp
    nvcc_reports.cpp
    order_reports.cpp
    pitch_rules.cpp
    race_detector.cpp
    report.cpp
    shadow_bytes.cpp
    size_rules.cpp
    stream_order.cpp
    table_rules.cpp
    thread_reports.cpp
    unwritten_reports.cpp
    value_rules.cpp)
target_link_libraries(strideview_check PUBLIC strideview_core)
compile_by_folder(strideview_check)
