target_sources(strideview_widgets PRIVATE
    launch_panel.cpp
    launch_wording.cpp
    thread_picker.cpp)
