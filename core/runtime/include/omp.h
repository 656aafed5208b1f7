// Stands in for GCC's header of OpenMP, which clang cannot read. As with plain nvcc, the pragmas
// are ignored, so there is one thread.
#pragma once
#pragma clang system_header

#include <time.h>

using omp_lock_t = int;

inline int omp_get_thread_num() {
    return 0;
}
inline int omp_get_num_threads() {
    return 1;
}
inline int omp_get_max_threads() {
    return 1;
}
inline int omp_get_thread_limit() {
    return 1;
}
inline int omp_get_num_procs() {
    return 1;
}
inline int omp_get_level() {
    return 0;
}
inline int omp_in_parallel() {
    return 0;
}
inline int omp_get_dynamic() {
    return 0;
}
inline int omp_get_nested() {
    return 0;
}
inline void omp_set_num_threads(int) {}
inline void omp_set_dynamic(int) {}
inline void omp_set_nested(int) {}
inline void omp_set_max_active_levels(int) {}

inline void omp_init_lock(omp_lock_t* lock) {
    *lock = 0;
}
inline void omp_destroy_lock(omp_lock_t*) {}
inline void omp_set_lock(omp_lock_t* lock) {
    *lock = 1;
}
inline void omp_unset_lock(omp_lock_t* lock) {
    *lock = 0;
}
inline int omp_test_lock(omp_lock_t* lock) {
    return *lock == 0 && (*lock = 1);
}

inline double omp_get_wtick() {
    return 1e-9;
}
/// It is inlined, so that the rule about the host's clock sees the user's line.
inline __attribute__((always_inline)) double omp_get_wtime() {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + 1e-9 * now.tv_nsec;
}
