# Sets STRIDEVIEW_HAS_CUDA, and enables CUDA for every architecture from Turing on that this nvcc
# knows. nvcc is looked for at each configure, so a toolkit that is installed later is picked up.
find_program(STRIDEVIEW_NVCC nvcc HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
if(NOT STRIDEVIEW_NVCC)
    message(STATUS "No nvcc: building with the simulated device only")
    return()
endif()

execute_process(COMMAND ${STRIDEVIEW_NVCC} --version OUTPUT_VARIABLE nvcc_banner)
if(NOT nvcc_banner MATCHES "release ([0-9]+)" OR CMAKE_MATCH_1 LESS 12)
    message(WARNING "${STRIDEVIEW_NVCC} is older than CUDA 12: building with the simulated device only")
    return()
endif()

if(NOT CMAKE_CUDA_ARCHITECTURES)
    execute_process(COMMAND ${STRIDEVIEW_NVCC} --list-gpu-code OUTPUT_VARIABLE known)
    string(REGEX MATCHALL "[0-9]+" known "${known}")
    list(SORT known COMPARE NATURAL)
    # Code for x.0 runs on every x.y.
    list(FILTER known INCLUDE REGEX "^(75|[89]0|[0-9][0-9]0)$")
    # PTX for the oldest runs on anything; PTX for the newest serves cards yet to come better.
    list(POP_FRONT known oldest)
    list(POP_BACK known newest)
    list(TRANSFORM known APPEND -real)
    set(CMAKE_CUDA_ARCHITECTURES ${oldest} ${known} ${newest})
endif()

set(CMAKE_CUDA_COMPILER ${STRIDEVIEW_NVCC})
set(CMAKE_CUDA_STANDARD 17) # CMake 3.25 refuses 20
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
set(STRIDEVIEW_HAS_CUDA ON)
