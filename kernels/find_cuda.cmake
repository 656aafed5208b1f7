# Sets STRIDEVIEW_HAS_CUDA and, for the kernels, enables CUDA for every architecture from Turing on
# that this nvcc knows. nvcc is looked for at each configure, so a toolkit that is installed later is
# picked up.
if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
    set(STRIDEVIEW_NVCC ${CMAKE_CUDA_COMPILER}) # the choice of a project that contains this one
endif()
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

set(STRIDEVIEW_HAS_CUDA ON)
if(NOT with_kernels)
    set(CUDAToolkit_NVCC_EXECUTABLE ${STRIDEVIEW_NVCC})
    find_package(CUDAToolkit REQUIRED)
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
    if(NOT PROJECT_IS_TOP_LEVEL)
        # CMake now caches no default, which a project that enables CUDA after this one would miss.
        set(CMAKE_CUDA_ARCHITECTURES ${CMAKE_CUDA_ARCHITECTURES} CACHE STRING "CUDA architectures")
    endif()
endif()

set(CMAKE_CUDA_COMPILER ${STRIDEVIEW_NVCC})
set(CMAKE_CUDA_STANDARD 17) # CMake 3.25 refuses 20
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
