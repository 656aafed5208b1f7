target_sources(core_tests PRIVATE
    kernel_test.cpp
    paint_test.cpp)
