#pragma once

#include <cstdio>
#include <sys/resource.h>
#include <time.h>

inline double wallSeconds() {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

/// Prints the wall time since `start`, the processor time of the whole process with all its
/// threads, and its peak memory in MB.
inline void printUsage(double start) {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%f %f %f", wallSeconds() - start, static_cast<double>(clock()) / CLOCKS_PER_SEC,
                static_cast<double>(usage.ru_maxrss) / 1e3);
}
