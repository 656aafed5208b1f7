target_sources(strideview_commands PRIVATE
    bench_command.cpp
    check_command.cpp
    command_line.cpp
    commands.cpp
    devices_command.cpp
    display.cpp
    export_command.cpp
    info_command.cpp
    launch_report.cpp
    lessons_command.cpp
    options.cpp
    program_command.cpp
    reading_options.cpp
    run_command.cpp
    standard_streams.cpp
    terminal.cpp
    why_command.cpp)
