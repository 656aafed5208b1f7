target_sources(strideview_app PRIVATE
    check_command.cpp
    command_line.cpp
    commands.cpp
    options.cpp)
