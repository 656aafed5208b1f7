target_sources(core_tests PRIVATE
    image_textures_test.cpp
    kernel_test.cpp
    paint_test.cpp
    tuned_test.cpp)
