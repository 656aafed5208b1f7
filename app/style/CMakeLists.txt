target_sources(strideview_drawing PRIVATE
    cuda_lexer.cpp
    theme.cpp
    token_colour.cpp)
