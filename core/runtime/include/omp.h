// Stands in for GCC's header of OpenMP, which clang cannot read. With -fopenmp it declares the
// functions of LLVM's library. Without, as with plain nvcc, the pragmas are ignored, so there is
// one thread. It is valid C too.
#pragma once
#pragma clang system_header

#include <time.h>

typedef struct {
    void* state;
} omp_lock_t;
typedef struct {
    void* state;
} omp_nest_lock_t;
typedef enum {
    omp_sched_static = 1,
    omp_sched_dynamic,
    omp_sched_guided,
    omp_sched_auto
} omp_sched_t;

#if !defined(_OPENMP)
#define __SV_OMP(declaration, ...)                                                                 \
    static __inline__ declaration {                                                                \
        __VA_ARGS__;                                                                               \
    }
#elif defined(__cplusplus)
#define __SV_OMP(declaration, ...) extern "C" declaration;
#else
#define __SV_OMP(declaration, ...) declaration;
#endif

__SV_OMP(int omp_get_thread_num(void), return 0)
__SV_OMP(int omp_get_num_threads(void), return 1)
__SV_OMP(int omp_get_max_threads(void), return 1)
__SV_OMP(int omp_get_thread_limit(void), return 1)
__SV_OMP(int omp_get_num_procs(void), return 1)
__SV_OMP(int omp_get_level(void), return 0)
__SV_OMP(int omp_get_active_level(void), return 0)
__SV_OMP(int omp_get_max_active_levels(void), return 1)
__SV_OMP(int omp_get_team_size(int level), return level == 0 ? 1 : -1)
__SV_OMP(int omp_get_ancestor_thread_num(int level), return level == 0 ? 0 : -1)
__SV_OMP(int omp_in_parallel(void), return 0)
__SV_OMP(int omp_in_final(void), return 0)
__SV_OMP(int omp_get_dynamic(void), return 0)
__SV_OMP(int omp_get_nested(void), return 0)
__SV_OMP(void omp_get_schedule(omp_sched_t* kind, int* chunk), *kind = omp_sched_static, *chunk = 0)
__SV_OMP(void omp_set_num_threads(int threads), return)
__SV_OMP(void omp_set_dynamic(int allowed), return)
__SV_OMP(void omp_set_nested(int allowed), return)
__SV_OMP(void omp_set_max_active_levels(int levels), return)
__SV_OMP(void omp_set_schedule(omp_sched_t kind, int chunk), return)

__SV_OMP(void omp_init_lock(omp_lock_t* lock), lock->state = 0)
__SV_OMP(void omp_destroy_lock(omp_lock_t* lock), return)
__SV_OMP(void omp_set_lock(omp_lock_t* lock), lock->state = lock)
__SV_OMP(void omp_unset_lock(omp_lock_t* lock), lock->state = 0)
__SV_OMP(int omp_test_lock(omp_lock_t* lock), return lock->state == 0 && (lock->state = lock))
__SV_OMP(void omp_init_nest_lock(omp_nest_lock_t* lock), return)
__SV_OMP(void omp_destroy_nest_lock(omp_nest_lock_t* lock), return)
__SV_OMP(void omp_set_nest_lock(omp_nest_lock_t* lock), return)
__SV_OMP(void omp_unset_nest_lock(omp_nest_lock_t* lock), return)

#undef __SV_OMP

static __inline__ double omp_get_wtick(void) {
    return 1e-9;
}
/// It is inlined, so that the rule about the host's clock sees the user's line.
static __inline__ __attribute__((always_inline)) double omp_get_wtime(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + 1e-9 * now.tv_nsec;
}
