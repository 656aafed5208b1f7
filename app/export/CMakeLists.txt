target_sources(strideview_export PRIVATE
    code_setter.cpp
    export.cpp
    handout.cpp
    page_flow.cpp
    paper.cpp
    plain_text.cpp
    storyboard.cpp
    svg_canvas.cpp
    web_page.cpp)
