# Sets STRIDEVIEW_HAS_CUDA and, for the kernels, enables CUDA for GPUs from Turing on. nvcc is looked
# for at each configure, so a toolkit that is installed later is picked up.

# The architectures for every family of GPUs, out of those in the list `known`.
function(all_architectures known result)
    # Code for x.0 runs on every x.y.
    list(FILTER known INCLUDE REGEX "^(75|[89]0|[0-9][0-9]0)$")
    # PTX for the oldest runs on anything; PTX for the newest serves cards yet to come better.
    list(POP_FRONT known oldest)
    list(POP_BACK known newest)
    list(TRANSFORM known APPEND -real)
    set(${result} ${oldest} ${known} ${newest} PARENT_SCOPE)
endfunction()

# For each GPU of this machine, the newest architecture in `known` that it can run. Without a GPU it is
# the oldest, whose PTX runs on any GPU that comes later.
function(local_architectures known result)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
        OUTPUT_VARIABLE answer RESULT_VARIABLE failed ERROR_QUIET TIMEOUT 20)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" gpus "${answer}")
    if(failed OR NOT gpus)
        set(gpus 0.0)
    endif()
    set(chosen "")
    foreach(gpu ${gpus})
        string(REPLACE . "" gpu ${gpu})
        list(GET known 0 best)
        foreach(architecture ${known})
            if(architecture LESS_EQUAL gpu)
                set(best ${architecture})
            endif()
        endforeach()
        list(APPEND chosen ${best})
    endforeach()
    list(REMOVE_DUPLICATES chosen)
    set(${result} ${chosen} PARENT_SCOPE)
endfunction()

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

# An nvcc may be there and still fail, most often because the system's g++ is newer than it accepts.
if(with_kernels AND NOT CMAKE_CUDA_COMPILER_WORKS)
    set(trial ${PROJECT_BINARY_DIR}/CMakeFiles/nvcc_trial)
    file(WRITE ${trial}.cu
        "#include <cmath>\n#include <memory>\n__global__ void kernel() {}\nint main() {}\n")
    set(host_compiler "${CMAKE_CUDA_HOST_COMPILER}")
    if(DEFINED ENV{CUDAHOSTCXX})
        set(host_compiler "$ENV{CUDAHOSTCXX}")
    endif()
    list(TRANSFORM host_compiler PREPEND -ccbin=)
    separate_arguments(flags UNIX_COMMAND "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS}")
    execute_process(COMMAND ${STRIDEVIEW_NVCC} ${host_compiler} ${flags} -std=c++17 ${trial}.cu -o ${trial}
        RESULT_VARIABLE failed OUTPUT_VARIABLE complaint ERROR_VARIABLE complaint)
    if(failed)
        string(SUBSTRING "${complaint}" 0 1000 complaint)
        message(WARNING "${STRIDEVIEW_NVCC} cannot compile a small program: building with the "
            "simulated device only. It says:\n${complaint}")
        return()
    endif()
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
    list(FILTER known EXCLUDE REGEX "^([1-6][0-9]|7[0-4])$")
    if(STRIDEVIEW_ALL_GPUS)
        all_architectures("${known}" CMAKE_CUDA_ARCHITECTURES)
    else()
        local_architectures("${known}" CMAKE_CUDA_ARCHITECTURES)
    endif()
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
