set(here ${CMAKE_CURRENT_SOURCE_DIR})
foreach(way Installed InstalledWithCuda Fetched FetchedWithCuda)
    add_test(NAME Library.${way} COMMAND ${here}/use_library ${way} ${PROJECT_BINARY_DIR})
endforeach()
foreach(case NoGpu LocalGpus AllGpus BrokenNvcc)
    add_test(NAME Configure.${case} COMMAND ${here}/configure ${case})
endforeach()
add_test(NAME Manual COMMAND ${here}/manual ${PROJECT_BINARY_DIR})

# These take minutes, so they run only with: tests/run -C Package -L package
add_test(NAME Package.Install COMMAND ${here}/install CONFIGURATIONS Package)
add_test(NAME Package.Clone COMMAND ${here}/clone CONFIGURATIONS Package)
set_tests_properties(Package.Install Package.Clone PROPERTIES LABELS package RUN_SERIAL ON)

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES SKIP_RETURN_CODE 77)
