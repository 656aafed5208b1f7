target_sources(strideview_app PRIVATE
    colour_bar.cpp
    gl_surface.cpp
    live_canvas.cpp
    live_controller.cpp
    live_frame.cpp
    live_options.cpp
    live_view.cpp)
