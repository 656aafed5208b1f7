// What __half and __nv_bfloat16 have in common. cuda_fp16.h and cuda_bf16.h each include this file,
// after they have given these macros their own names:
//
//     __SV_T, __SV_PAIR     the number and the pair of numbers
//     __SV_STORED           the compiler's type of the same format
//     __SV_NAME(a, b)       a name with "half" or "bfloat16" in the middle
//     __SV_NAMES(a, b, c)   a name with that word twice
//
// An operation is made in double precision, and its result is rounded once.

#if !defined(__SV_SHORT_METHOD)
#define __SV_SHORT_METHOD __attribute__((always_inline, host, device))
#define __SV_JOIN_NOW(a, b) a##b
#define __SV_JOIN(a, b) __SV_JOIN_NOW(a, b)
#endif

extern "C" {
__host__ __device__ __SV_STORED __SV_NAME(__sv_to_, )(double value) noexcept;
/// The direction is 1 for towards zero, 2 for up and 3 for down.
__host__ __device__ __SV_STORED __SV_NAME(__sv_directed_, )(double value, int direction) noexcept;
}

struct alignas(2) __SV_JOIN(__SV_T, _raw) {
    unsigned short x;
};
struct alignas(4) __SV_JOIN(__SV_PAIR, _raw) {
    unsigned short x, y;
};

struct alignas(2) __SV_T {
    using __raw = __SV_JOIN(__SV_T, _raw);
    __SV_STORED __x;

    __SV_T() = default;
    __SV_SHORT_METHOD constexpr __SV_T(__raw raw) : __x(__builtin_bit_cast(__SV_STORED, raw.x)) {}
    template <class N, std::enable_if_t<__is_arithmetic(N) || __is_enum(N), int> = 0>
    __SV_SHORT_METHOD __SV_T(N value) : __x(__SV_NAME(__sv_to_, )(value)) {}
    template <class Same, std::enable_if_t<__is_same(Same, volatile __SV_T) ||
                                               __is_same(Same, const volatile __SV_T),
                                           int> = 0>
    __SV_SHORT_METHOD __SV_T(Same& other) : __x(other.__x) {}
    /// This converts from the other format of 16 bits.
    template <class Other, class = typename Other::__raw,
              std::enable_if_t<!__is_same(typename Other::__raw, __raw), int> = 0>
    __SV_SHORT_METHOD explicit __SV_T(Other other) : __x(__SV_NAME(__sv_to_, )(float(other.__x))) {}

    /// This is a template, so that copying stays trivial.
    template <class = void>
    __SV_SHORT_METHOD void operator=(__SV_T other) volatile {
        __x = other.__x;
    }

    __SV_SHORT_METHOD operator __raw() const { return {__builtin_bit_cast(unsigned short, __x)}; }
    __SV_SHORT_METHOD operator float() const { return __x; }
    __SV_SHORT_METHOD operator float() const volatile { return __x; }
};

__SV_BOTH __SV_T __SV_NAME(__sv_, _of)(__SV_STORED stored) {
    __SV_T number;
    number.__x = stored;
    return number;
}

struct alignas(4) __SV_PAIR {
    using __raw_pair = __SV_JOIN(__SV_PAIR, _raw);
    __SV_T x, y;

    __SV_PAIR() = default;
    __SV_SHORT_METHOD constexpr __SV_PAIR(const __SV_T& low, const __SV_T& high)
        : x(low), y(high) {}
    __SV_SHORT_METHOD __SV_PAIR(__raw_pair raw)
        : x(__SV_T::__raw{raw.x}), y(__SV_T::__raw{raw.y}) {}
    __SV_SHORT_METHOD operator __raw_pair() const {
        return {__SV_T::__raw(x).x, __SV_T::__raw(y).x};
    }
};

// Conversions.

#define __SV_SHORT_FROM(name, N)                                                                   \
    __SV_BOTH __SV_T __SV_NAME(__##name##2, _rn)(N value) {                                        \
        return value;                                                                              \
    }                                                                                              \
    __SV_SHORT_DIRECTED(__##name##2, _rz, N, 1)                                                    \
    __SV_SHORT_DIRECTED(__##name##2, _ru, N, 2) __SV_SHORT_DIRECTED(__##name##2, _rd, N, 3)
#define __SV_SHORT_DIRECTED(start, end, N, direction)                                              \
    __SV_BOTH __SV_T __SV_NAME(start, end)(N value) {                                              \
        return __SV_NAME(__sv_, _of)(__SV_NAME(__sv_directed_, )(value, direction));               \
    }
#define __SV_SHORT_ROUNDED(end, N, rounding)                                                       \
    __SV_BOTH N __SV_NAME(__, end)(__SV_T number) {                                                \
        const float whole = __builtin_##rounding(number);                                          \
        constexpr N least = std::numeric_limits<N>::min(), most = std::numeric_limits<N>::max();   \
        return whole != whole   ? (N)(sizeof(N) == 8 ? 1ull << 63 : 0)                             \
               : whole <= least ? least                                                            \
               : whole >= most  ? most                                                             \
                                : (N)whole;                                                         \
    }
#define __SV_SHORT_INTEGER(name, N)                                                                \
    __SV_SHORT_FROM(name, N)                                                                       \
    __SV_SHORT_ROUNDED(2##name##_rn, N, rintf)                                                     \
    __SV_SHORT_ROUNDED(2##name##_rz, N, truncf)                                                    \
    __SV_SHORT_ROUNDED(2##name##_ru, N, ceilf) __SV_SHORT_ROUNDED(2##name##_rd, N, floorf)

// clang-format off
__SV_SHORT_FROM(float, float)
__SV_SHORT_INTEGER(short, short) __SV_SHORT_INTEGER(ushort, unsigned short)
__SV_SHORT_INTEGER(int, int) __SV_SHORT_INTEGER(uint, unsigned)
__SV_SHORT_INTEGER(ll, long long) __SV_SHORT_INTEGER(ull, unsigned long long)
__SV_SHORT_ROUNDED(2char_rz, signed char, truncf) __SV_SHORT_ROUNDED(2uchar_rz, unsigned char, truncf)

__SV_BOTH __SV_T __SV_NAME(__float2, )(float value) { return value; }
__SV_BOTH __SV_T __SV_NAME(__double2, )(double value) {
    // A GPU keeps the first bits of a double's NaN, and gives a float's NaN bits of its own.
    return value == value ? __SV_T(value) : __SV_NAME(__sv_, _of)((__SV_STORED)__builtin_nanf(""));
}
__SV_BOTH float __SV_NAME(__, 2float)(__SV_T number) { return number; }
__SV_BOTH short __SV_NAME(__, _as_short)(__SV_T number) { return __SV_T::__raw(number).x; }
__SV_BOTH unsigned short __SV_NAME(__, _as_ushort)(__SV_T number) { return __SV_T::__raw(number).x; }
__SV_BOTH __SV_T __SV_NAME(__short_as_, )(short bits) { return __SV_T::__raw{(unsigned short)bits}; }
__SV_BOTH __SV_T __SV_NAME(__ushort_as_, )(unsigned short bits) { return __SV_T::__raw{bits}; }

__SV_BOTH __SV_PAIR __SV_NAME(make_, 2)(__SV_T low, __SV_T high) { return {low, high}; }
__SV_BOTH __SV_PAIR __SV_NAME(__halves2, 2)(__SV_T low, __SV_T high) { return {low, high}; }
__SV_BOTH __SV_PAIR __SV_NAMES(__, 2, 2)(__SV_T both) { return {both, both}; }
__SV_BOTH __SV_PAIR __SV_NAME(__float2, 2_rn)(float both) { return {both, both}; }
__SV_BOTH __SV_PAIR __SV_NAME(__floats2, 2_rn)(float low, float high) { return {low, high}; }
__SV_BOTH __SV_PAIR __SV_NAME(__float22, 2_rn)(float2 pair) { return {pair.x, pair.y}; }
__SV_BOTH float2 __SV_NAME(__, 22float2)(__SV_PAIR pair) { return {pair.x, pair.y}; }
__SV_BOTH float __low2float(__SV_PAIR pair) { return pair.x; }
__SV_BOTH float __high2float(__SV_PAIR pair) { return pair.y; }
__SV_BOTH __SV_T __SV_NAME(__low2, )(__SV_PAIR pair) { return pair.x; }
__SV_BOTH __SV_T __SV_NAME(__high2, )(__SV_PAIR pair) { return pair.y; }
__SV_BOTH __SV_PAIR __SV_NAME(__low2, 2)(__SV_PAIR pair) { return {pair.x, pair.x}; }
__SV_BOTH __SV_PAIR __SV_NAME(__high2, 2)(__SV_PAIR pair) { return {pair.y, pair.y}; }
__SV_BOTH __SV_PAIR __SV_NAME(__lows2, 2)(__SV_PAIR a, __SV_PAIR b) { return {a.x, b.x}; }
__SV_BOTH __SV_PAIR __SV_NAME(__highs2, 2)(__SV_PAIR a, __SV_PAIR b) { return {a.y, b.y}; }
__SV_BOTH __SV_PAIR __lowhigh2highlow(__SV_PAIR pair) { return {pair.y, pair.x}; }
// clang-format on

// Arithmetic. In each `result`, a, b and c are the arguments as doubles.

#define __SV_SHORT_UNARY(KIND, name, pairName, result)                                             \
    KIND __SV_T name(__SV_T first) {                                                               \
        const double a = first;                                                                    \
        return (result);                                                                           \
    }                                                                                              \
    KIND __SV_PAIR pairName(__SV_PAIR a) {                                                         \
        return {name(a.x), name(a.y)};                                                             \
    }
#define __SV_SHORT_BINARY(name, pairName, result)                                                  \
    __SV_BOTH __SV_T name(__SV_T first, __SV_T second) {                                           \
        const double a = first, b = second;                                                        \
        return (result);                                                                           \
    }                                                                                              \
    __SV_BOTH __SV_PAIR pairName(__SV_PAIR a, __SV_PAIR b) {                                       \
        return {name(a.x, b.x), name(a.y, b.y)};                                                   \
    }
#define __SV_SHORT_TERNARY(name, pairName, result)                                                 \
    __SV_DEVICE __SV_T name(__SV_T first, __SV_T second, __SV_T third) {                           \
        const double a = first, b = second, c = third;                                             \
        return (result);                                                                           \
    }                                                                                              \
    __SV_DEVICE __SV_PAIR pairName(__SV_PAIR a, __SV_PAIR b, __SV_PAIR c) {                        \
        return {name(a.x, b.x, c.x), name(a.y, b.y, c.y)};                                         \
    }
#define __SV_SHORT_SATURATED(value) __builtin_fmin(__builtin_fmax(value, 0.0), 1.0)
#define __SV_SHORT_ARITHMETIC(name, sign)                                                          \
    __SV_SHORT_BINARY(__h##name, __h##name##2, a sign b)                                           \
    __SV_SHORT_BINARY(__h##name##_rn, __h##name##2_rn, a sign b)                                   \
    __SV_SHORT_BINARY(__h##name##_sat, __h##name##2_sat, __SV_SHORT_SATURATED(a sign b))
#define __SV_SHORT_FUNCTION(name, result) __SV_SHORT_UNARY(__SV_DEVICE, h##name, h2##name, result)
#define __SV_SHORT_LIBRARY(name) __SV_SHORT_FUNCTION(name, name(a))

// clang-format off
__SV_SHORT_ARITHMETIC(add, +) __SV_SHORT_ARITHMETIC(sub, -) __SV_SHORT_ARITHMETIC(mul, *)
__SV_SHORT_BINARY(__hdiv, __h2div, a / b)
__SV_SHORT_BINARY(__hmax, __hmax2, __builtin_fmax(a, b))
__SV_SHORT_BINARY(__hmin, __hmin2, __builtin_fmin(a, b))
__SV_SHORT_BINARY(__hmax_nan, __hmax2_nan, a != a || b != b ? a + b : __builtin_fmax(a, b))
__SV_SHORT_BINARY(__hmin_nan, __hmin2_nan, a != a || b != b ? a + b : __builtin_fmin(a, b))
__SV_SHORT_TERNARY(__hfma, __hfma2, a * b + c)
__SV_SHORT_TERNARY(__hfma_sat, __hfma2_sat, __SV_SHORT_SATURATED(a * b + c))
__SV_SHORT_TERNARY(__hfma_relu, __hfma2_relu, a * b + c < 0 ? 0 : a * b + c)
__SV_SHORT_UNARY(__SV_BOTH, __hneg, __hneg2, -a)
__SV_SHORT_UNARY(__SV_BOTH, __habs, __habs2, __builtin_fabs(a))
__SV_SHORT_LIBRARY(sqrt) __SV_SHORT_LIBRARY(sin) __SV_SHORT_LIBRARY(cos) __SV_SHORT_LIBRARY(tanh)
__SV_SHORT_LIBRARY(exp) __SV_SHORT_LIBRARY(exp2) __SV_SHORT_LIBRARY(exp10) __SV_SHORT_LIBRARY(log)
__SV_SHORT_LIBRARY(log2) __SV_SHORT_LIBRARY(log10) __SV_SHORT_LIBRARY(ceil) __SV_SHORT_LIBRARY(floor)
__SV_SHORT_LIBRARY(rint) __SV_SHORT_LIBRARY(trunc) __SV_SHORT_FUNCTION(tanh_approx, tanh(a))
__SV_SHORT_FUNCTION(rcp, 1 / a) __SV_SHORT_FUNCTION(rsqrt, 1 / sqrt(a))

__SV_DEVICE __SV_PAIR __hcmadd(__SV_PAIR a, __SV_PAIR b, __SV_PAIR c) {
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}
// clang-format on

// Comparisons. The forms that end in "u" are also true if a number is NaN.

#define __SV_SHORT_TEST(name, result)                                                              \
    __SV_BOTH bool __h##name(__SV_T first, __SV_T second) {                                        \
        const float a = first, b = second;                                                         \
        return (result);                                                                           \
    }                                                                                              \
    __SV_BOTH __SV_PAIR __h##name##2(__SV_PAIR a, __SV_PAIR b) {                                   \
        return {__h##name(a.x, b.x), __h##name(a.y, b.y)};                                         \
    }                                                                                              \
    __SV_BOTH bool __hb##name##2(__SV_PAIR a, __SV_PAIR b) {                                       \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                         \
    }                                                                                              \
    __SV_BOTH unsigned __h##name##2_mask(__SV_PAIR a, __SV_PAIR b) {                               \
        return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u;                  \
    }
#define __SV_SHORT_TESTS(name, result)                                                             \
    __SV_SHORT_TEST(name, result) __SV_SHORT_TEST(name##u, a != a || b != b || (result))

// clang-format off
__SV_SHORT_TESTS(eq, a == b) __SV_SHORT_TESTS(ne, a < b || a > b) __SV_SHORT_TESTS(lt, a < b)
__SV_SHORT_TESTS(le, a <= b) __SV_SHORT_TESTS(gt, a > b) __SV_SHORT_TESTS(ge, a >= b)

__SV_BOTH bool __hisnan(__SV_T a) { return __builtin_isnan(float(a)); }
__SV_BOTH __SV_PAIR __hisnan2(__SV_PAIR a) { return {__hisnan(a.x), __hisnan(a.y)}; }
__SV_BOTH int __hisinf(__SV_T a) { return __builtin_isinf_sign(float(a)); }
// clang-format on

// Operators.

#define __SV_SHORT_OPERATOR(T, sign, function)                                                     \
    __SV_BOTH T operator sign(const T& a, const T& b) {                                            \
        return function(a, b);                                                                     \
    }                                                                                              \
    __SV_BOTH T& operator sign##=(T & a, const T & b) {                                            \
        return a = function(a, b);                                                                 \
    }
#define __SV_SHORT_STEP(T, sign, function, one)                                                    \
    __SV_BOTH T& operator sign(T & a) {                                                            \
        return a = function(a, one);                                                               \
    }                                                                                              \
    __SV_BOTH T operator sign(T& a, int) {                                                         \
        const T old = a;                                                                           \
        sign a;                                                                                    \
        return old;                                                                                \
    }
#define __SV_SHORT_RELATION(sign, name)                                                            \
    __SV_BOTH bool operator sign(const __SV_T& a, const __SV_T& b) {                               \
        return __h##name(a, b);                                                                    \
    }                                                                                              \
    __SV_BOTH bool operator sign(const __SV_PAIR& a, const __SV_PAIR& b) {                         \
        return __hb##name##2(a, b);                                                                \
    }

// clang-format off
__SV_SHORT_OPERATOR(__SV_T, +, __hadd) __SV_SHORT_OPERATOR(__SV_PAIR, +, __hadd2)
__SV_SHORT_OPERATOR(__SV_T, -, __hsub) __SV_SHORT_OPERATOR(__SV_PAIR, -, __hsub2)
__SV_SHORT_OPERATOR(__SV_T, *, __hmul) __SV_SHORT_OPERATOR(__SV_PAIR, *, __hmul2)
__SV_SHORT_OPERATOR(__SV_T, /, __hdiv) __SV_SHORT_OPERATOR(__SV_PAIR, /, __h2div)
__SV_SHORT_STEP(__SV_T, ++, __hadd, __SV_T(1)) __SV_SHORT_STEP(__SV_PAIR, ++, __hadd2, __SV_PAIR(1, 1))
__SV_SHORT_STEP(__SV_T, --, __hsub, __SV_T(1)) __SV_SHORT_STEP(__SV_PAIR, --, __hsub2, __SV_PAIR(1, 1))
__SV_SHORT_RELATION(==, eq) __SV_SHORT_RELATION(!=, neu) __SV_SHORT_RELATION(<, lt)
__SV_SHORT_RELATION(<=, le) __SV_SHORT_RELATION(>, gt) __SV_SHORT_RELATION(>=, ge)
__SV_BOTH __SV_T operator+(const __SV_T& a) { return a; }
__SV_BOTH __SV_T operator-(const __SV_T& a) { return __hneg(a); }
__SV_BOTH __SV_PAIR operator+(const __SV_PAIR& a) { return a; }
__SV_BOTH __SV_PAIR operator-(const __SV_PAIR& a) { return __hneg2(a); }
// clang-format on

// Shuffles, loads with cache hints, and atomics.

#define __SV_SHORT_SHUFFLE(name, Operand)                                                          \
    __SV_DEVICE __SV_T name(unsigned lanes, __SV_T value, Operand operand, int width = 32) {       \
        return name<float>(lanes, value, operand, width);                                          \
    }                                                                                              \
    __SV_DEVICE __SV_PAIR name(unsigned lanes, __SV_PAIR value, Operand operand, int width = 32) { \
        return __builtin_bit_cast(                                                                 \
            __SV_PAIR, name(lanes, __builtin_bit_cast(unsigned, value), operand, width));          \
    }
#define __SV_SHORT_LOAD(name)                                                                      \
    __SV_DEVICE __SV_T name(const __SV_T* address) {                                               \
        return *address;                                                                           \
    }                                                                                              \
    __SV_DEVICE __SV_PAIR name(const __SV_PAIR* address) {                                         \
        return *address;                                                                           \
    }

// clang-format off
__SV_SHORT_SHUFFLE(__shfl_sync, int) __SV_SHORT_SHUFFLE(__shfl_xor_sync, int)
__SV_SHORT_SHUFFLE(__shfl_up_sync, unsigned) __SV_SHORT_SHUFFLE(__shfl_down_sync, unsigned)
__SV_SHORT_LOAD(__ldg) __SV_SHORT_LOAD(__ldca) __SV_SHORT_LOAD(__ldcg) __SV_SHORT_LOAD(__ldcs)
__SV_SHORT_LOAD(__ldcv) __SV_SHORT_LOAD(__ldlu)

__SV_DEVICE __SV_T atomicAdd(__SV_T* address, __SV_T value) {
    auto* const kept = (__SV_STORED*)__sv_atomic(address, sizeof value, true, false);
    const __SV_STORED old = *kept;
    *kept = __SV_NAME(__sv_to_, )(double(float(old)) + float(value));
    return __SV_NAME(__sv_, _of)(old);
}

__SV_DEVICE __SV_PAIR atomicAdd(__SV_PAIR* address, __SV_PAIR value) {
    return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)};
}
// clang-format on

#undef __SV_T
#undef __SV_PAIR
#undef __SV_STORED
#undef __SV_NAME
#undef __SV_NAMES
