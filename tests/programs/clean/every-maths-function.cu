// Each maths function in both precisions, to fewer digits than a GPU and the C library agree on.
#include <cstdio>
#include <math_constants.h>

#if CUDART_VERSION < 12080
#define __tanhf tanhf
#endif

#define SHOW(name, ...)                                                                            \
    printf("%s %.3f %.6f\n", #name, (double)name##f(__VA_ARGS__), (double)name(__VA_ARGS__))
#define SHOW_FAST(name, ...) printf("%s %.2f\n", #name, name(__VA_ARGS__))

__global__ void ofOne(double x) {
    // clang-format off
    SHOW(acos, x); SHOW(asin, x); SHOW(asinh, x); SHOW(atan, x); SHOW(atanh, x); SHOW(cbrt, x);
    SHOW(cos, x); SHOW(cosh, x); SHOW(erf, x); SHOW(erfc, x); SHOW(exp, x); SHOW(exp10, x);
    SHOW(exp2, x); SHOW(expm1, x); SHOW(j0, x); SHOW(j1, x); SHOW(lgamma, x); SHOW(log, x);
    SHOW(log10, x); SHOW(log1p, x); SHOW(log2, x); SHOW(logb, x); SHOW(sin, x); SHOW(sinh, x);
    SHOW(sqrt, x); SHOW(tan, x); SHOW(tanh, x); SHOW(tgamma, x); SHOW(y0, x); SHOW(y1, x);
    SHOW(rsqrt, x); SHOW(rcbrt, x); SHOW(sinpi, x); SHOW(cospi, x); SHOW(normcdf, x);
    SHOW(normcdfinv, x); SHOW(erfinv, x); SHOW(erfcinv, x); SHOW(erfcx, x); SHOW(acosh, 1 + x);
    // clang-format on
}

// At a half, rounding to even and rounding away from zero differ.
__global__ void rounding(double half) {
    // clang-format off
    SHOW(ceil, half); SHOW(floor, half); SHOW(trunc, half); SHOW(round, half); SHOW(rint, half);
    SHOW(nearbyint, half); SHOW(fabs, half); SHOW(lrint, half); SHOW(lround, half);
    SHOW(llrint, half); SHOW(llround, half); SHOW(ilogb, half);
    // clang-format on
}

__global__ void ofSeveral(double x, double y, int n) {
    // clang-format off
    SHOW(atan2, x, y); SHOW(copysign, x, y); SHOW(fdim, x, y); SHOW(fmax, x, y); SHOW(fmin, x, y);
    SHOW(fmod, x, y); SHOW(hypot, x, y); SHOW(pow, x, y); SHOW(remainder, x, y); SHOW(rhypot, x, y);
    SHOW(ldexp, x, n); SHOW(scalbn, x, n); SHOW(scalbln, x, (long)n); SHOW(fma, x, y, x);
    SHOW(norm3d, x, y, x); SHOW(rnorm3d, x, y, x); SHOW(norm4d, x, y, x, y);
    SHOW(rnorm4d, x, y, x, y);
    // clang-format on
    SHOW(jn, n, x);
    SHOW(yn, n, x);
    printf("signbit %d %d\n", signbit(x) != 0, signbit((float)y) != 0);
    printf("nextafter %.9g %.17g\n", nextafterf(x, y), nextafter(x, y));
    printf("nan %d %d\n", (int)isnan(nanf("")), (int)isnan(nan("")));
}

template <class T>
__global__ void withTwoResults(T x) {
    T sine, cosine, sinePi, cosinePi, whole;
    int exponent;
    sincos(x, &sine, &cosine);
    if constexpr (sizeof(T) == sizeof(float)) {
        sincospif(x, &sinePi, &cosinePi);
    } else {
        sincospi(x, &sinePi, &cosinePi);
    }
    const T mantissa = frexp(x, &exponent), part = modf(x, &whole);
    printf("%.3f %.3f, %.3f %.3f, %g %d, %g %g\n", sine, cosine, sinePi, cosinePi, mantissa,
           exponent, whole, part);
}

__global__ void fast(float x) {
    // clang-format off
    SHOW_FAST(__sinf, x); SHOW_FAST(__cosf, x); SHOW_FAST(__tanf, x); SHOW_FAST(__expf, x);
    SHOW_FAST(__exp10f, x); SHOW_FAST(__logf, x); SHOW_FAST(__log2f, x); SHOW_FAST(__log10f, x);
    SHOW_FAST(__saturatef, x); SHOW_FAST(__powf, x, 3); SHOW_FAST(__fdividef, x, 3);
    SHOW_FAST(fdividef, x, 3);
    // clang-format on
    SHOW_FAST(__tanhf, x);
    float sine, cosine;
    __sincosf(x, &sine, &cosine);
    printf("__sincosf %.2f %.2f\n", sine, cosine);
    printf("%.6f %.6f %g %d\n", CUDART_PI_F, CUDART_SQRT_TWO, CUDART_INF_F,
           (int)isnan(CUDART_NAN_F));
}

__global__ void ofIntegers(int n) {
    printf("%d %ld %lld\n", abs(n), labs(n * (1l << 32)), llabs(n * (1ll << 40)));
    printf("%u %u %lld %lld %llu %llu\n", umin(n, 1), umax(n, 1), llmin(n, 1), llmax(n, 1),
           ullmin(n, 1), ullmax(n, 1));
}

int main() {
    ofOne<<<1, 1>>>(0.6);
    cudaDeviceSynchronize();
    rounding<<<1, 1>>>(-2.5);
    cudaDeviceSynchronize();
    ofSeveral<<<1, 1>>>(3.5, -2, 3);
    cudaDeviceSynchronize();
    withTwoResults<<<1, 1>>>(2.25f);
    cudaDeviceSynchronize();
    withTwoResults<<<1, 1>>>(-2.25);
    cudaDeviceSynchronize();
    fast<<<1, 1>>>(0.6f);
    cudaDeviceSynchronize();
    ofIntegers<<<1, 1>>>(-3);
    cudaDeviceSynchronize();
    return 0;
}
