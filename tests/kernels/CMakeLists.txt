target_sources(core_tests PRIVATE
    float_rows_test.cpp
    image_textures_test.cpp
    kernel_test.cpp
    paint_test.cpp
    tuned_test.cpp)
