target_sources(app_tests PRIVATE
    costs_tab_test.cpp
    editor_test.cpp
    find_test.cpp
    fix_offer_test.cpp
    paste_offer_test.cpp
    program_driver.cpp
    program_file_test.cpp
    program_run_test.cpp
    program_trace_test.cpp
    project_window_test.cpp
    small_window_test.cpp)
add_suites(CostsTab Editor Find FixOffer PasteOffer ProgramFile ProgramRun ProgramTrace
    ProjectWindow SmallWindow)
