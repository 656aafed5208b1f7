# The component "library": what find_package(Strideview) finds.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)

foreach(name memory gpu_absent gpu_cuda)
    if(TARGET strideview_${name})
        set_target_properties(strideview_${name} PROPERTIES EXPORT_NAME ${name})
        install(TARGETS strideview_${name} EXPORT StrideviewTargets
            ARCHIVE DESTINATION lib INCLUDES DESTINATION include/strideview)
        add_dependencies(installables strideview_${name})
    endif()
endforeach()
foreach(folder base device layout matrix)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/${folder} DESTINATION include/strideview/core
        FILES_MATCHING PATTERN *.h)
endforeach()

include(CMakePackageConfigHelpers)
configure_file(StrideviewConfig.cmake.in StrideviewConfig.cmake @ONLY)
write_basic_package_version_file(StrideviewConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT StrideviewTargets NAMESPACE Strideview:: DESTINATION lib/cmake/Strideview)
install(FILES
    ${CMAKE_CURRENT_BINARY_DIR}/StrideviewConfig.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/StrideviewConfigVersion.cmake
    DESTINATION lib/cmake/Strideview)
install(FILES copyright ${PROJECT_SOURCE_DIR}/docs/library.md DESTINATION share/doc/libstrideview-dev)
