target_sources(strideview_widgets PRIVATE
    application.cpp
    banner.cpp
    device_button.cpp
    job_indicator.cpp
    main_window.cpp
    main_window_content.cpp
    main_window_lessons.cpp
    main_window_saving.cpp
    preferences.cpp
    source_panel.cpp
    top_bar.cpp
    workspace.cpp)
