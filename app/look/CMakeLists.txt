target_sources(strideview_app PRIVATE
    dialogs.cpp
    glyph_button.cpp
    notice_bar.cpp
    pan_zoom_widget.cpp
    theme.cpp
    view.cpp
    widgets.cpp)
