target_sources(strideview_commands PRIVATE
    bench_command.cpp
    check_command.cpp
    command_line.cpp
    commands.cpp
    devices_command.cpp
    display.cpp
    export_command.cpp
    info_command.cpp
    lessons_command.cpp
    options.cpp
    run_command.cpp
    standard_streams.cpp
    terminal.cpp)
