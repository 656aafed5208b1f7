target_sources(strideview_widgets PRIVATE
    apply_theme.cpp
    dialogs.cpp
    glyph_button.cpp
    notice_bar.cpp
    pan_zoom_widget.cpp
    view.cpp
    widgets.cpp)
