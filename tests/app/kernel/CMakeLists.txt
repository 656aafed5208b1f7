target_sources(app_tests PRIVATE
    kernel_commands_test.cpp
    kernel_results_test.cpp
    kernel_window_test.cpp)
add_suites(KernelCommands KernelResults KernelResultsOnGpu KernelWindow KernelWindowOnGpu)
