target_sources(strideview_jobs PRIVATE
    bench.cpp
    bench_csv.cpp
    bench_json.cpp
    bench_result.cpp
    bench_text.cpp
    contest.cpp
    entrant.cpp
    ranking.cpp
    referee.cpp
    sampling.cpp
    sizes.cpp
    text_table.cpp
    timing.cpp)
add_subdirectory(targets)
