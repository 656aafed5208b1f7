# The folders are fixed, because the program finds its files by them (core/program/installation.h).
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# All that is installed, without the tests.
add_custom_target(installables ALL)
include(library.cmake)
if(STRIDEVIEW_APP)
    include(program.cmake)
endif()
include(debian.cmake)
