target_sources(strideview_app PRIVATE
    command_line.cpp
    commands.cpp
    options.cpp)
