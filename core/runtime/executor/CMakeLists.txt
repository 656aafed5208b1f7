target_sources(strideview_simulator PRIVATE
    access_checker.cpp
    access_recorder.cpp
    device_hooks.cpp
    executor.cpp
    fiber.cpp
    kernel_findings.cpp
    open_allocations.cpp
    parallel_blocks.cpp
    parked_block.cpp
    row_lengths.cpp
    scheduler.cpp
    speculative_memory.cpp
    thread_findings.cpp)
