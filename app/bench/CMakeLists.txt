target_sources(strideview_jobs PRIVATE
    bench.cpp
    bench_csv.cpp
    bench_json.cpp
    bench_result.cpp
    bench_text.cpp
    candidate_runner.cpp
    ranking.cpp
    result_checker.cpp
    sampling.cpp
    size_benchmark.cpp
    sizes.cpp
    text_table.cpp
    timing.cpp)
add_subdirectory(targets)
