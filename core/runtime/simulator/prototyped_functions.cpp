// The header has min, max and a few others as templates. A program that repeats the prototype of
// one of them has declared an ordinary function, and this is where the linker finds it.

#include <algorithm>
#include <cmath>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define STRIDEVIEW_MIN_AND_MAX(Result, prefix, A, B, lesser, greater)                              \
    Result prefix##min(A a, B b) {                                                                 \
        return lesser(static_cast<Result>(a), static_cast<Result>(b));                             \
    }                                                                                              \
    Result prefix##max(A a, B b) {                                                                 \
        return greater(static_cast<Result>(a), static_cast<Result>(b));                            \
    }
#define STRIDEVIEW_PAIRS(Narrow, Wide, ...)                                                        \
    STRIDEVIEW_MIN_AND_MAX(Narrow, , Narrow, Narrow, __VA_ARGS__)                                  \
    STRIDEVIEW_MIN_AND_MAX(Wide, , Narrow, Wide, __VA_ARGS__)                                      \
    STRIDEVIEW_MIN_AND_MAX(Wide, , Wide, Narrow, __VA_ARGS__)                                      \
    STRIDEVIEW_MIN_AND_MAX(Wide, , Wide, Wide, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
STRIDEVIEW_PAIRS(int, unsigned, std::min, std::max)
STRIDEVIEW_PAIRS(long, unsigned long, std::min, std::max)
STRIDEVIEW_PAIRS(long long, unsigned long long, std::min, std::max)
STRIDEVIEW_PAIRS(float, double, std::fmin, std::fmax)
STRIDEVIEW_MIN_AND_MAX(unsigned, u, unsigned, unsigned, std::min, std::max)
STRIDEVIEW_MIN_AND_MAX(long long, ll, long long, long long, std::min, std::max)
STRIDEVIEW_MIN_AND_MAX(unsigned long long, ull, unsigned long long, unsigned long long, std::min, std::max)
// clang-format on

#undef STRIDEVIEW_PAIRS
#undef STRIDEVIEW_MIN_AND_MAX

double rsqrt(double x) {
    return 1 / std::sqrt(x);
}
float rsqrtf(float x) {
    return static_cast<float>(rsqrt(x));
}
