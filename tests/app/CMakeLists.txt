add_executable(app_tests
    cli/command_line_test.cpp
    jobs/jobs_test.cpp
    main.cpp
    window/main_window_test.cpp
    ../support/window_driver.cpp)
set_target_properties(app_tests PROPERTIES AUTOMOC ON)
target_link_libraries(app_tests PRIVATE strideview_app Qt6::Test)
add_dependencies(app_tests strideview)

function(add_suites)
    foreach(suite ${ARGN})
        add_test(NAME ${suite} COMMAND app_tests ${suite}Test)
        # One window has the keyboard at a time.
        set_tests_properties(${suite} PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK display)
    endforeach()
endfunction()

add_suites(CommandLine Jobs MainWindow)
foreach(folder bench compare export lesson live open program steps)
    add_subdirectory(${folder})
endforeach()
