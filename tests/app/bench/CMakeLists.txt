target_sources(app_tests PRIVATE
    bench_command_test.cpp
    bench_report_test.cpp
    bench_test.cpp
    targets_test.cpp)
add_suites(Bench BenchCommand BenchOnGpu BenchReport Targets TargetsOnGpu)
