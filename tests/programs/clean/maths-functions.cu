// The maths library and the fast intrinsics, to three decimals.
#include <cmath>
#include <cstdio>

__global__ void floats(float x) {
    printf("%.3f %.3f %.3f %.3f %.3f\n", sqrtf(x), rsqrtf(x), cbrtf(x), expf(x), logf(x));
    printf("%.3f %.3f %.3f %.3f\n", sinf(x), cosf(x), tanhf(x), atan2f(x, 2));
    printf("%.3f %.3f %.3f %.3f\n", powf(x, 3), log2f(x), erff(x), hypotf(x, 2));
    printf("%g %g %g %g %g\n", floorf(x), ceilf(x), roundf(x + 1), rintf(x + 1), fmodf(4, x));
    float s, c;
    sincosf(x, &s, &c);
    printf("%.3f %.3f %.3f %g\n", s, c, sinpif(x / 6), copysignf(fabsf(x), -1));
    printf("%.3f %.3f %.3f %.3f\n", __expf(x), __logf(x), __cosf(x), __powf(x, 2));
    printf("%.3f %g %g\n", __fdividef(x, 4), __saturatef(x), __fmul_rn(x, __fadd_rn(x, 1)));
}

__global__ void doubles(double x) {
    printf("%.3f %.3f %.3f %.3f %.3f\n", sqrt(x), rsqrt(x), exp(x), log10(x), pow(x, 2));
    printf("%.3f %.3f %.3f %.3f\n", std::sin(x), acos(1 / x), std::abs(-x), sqrt((float)x));
    int exponent;
    double whole, mantissa = frexp(x, &exponent), part = modf(x, &whole);
    printf("%g %d %g %g %g\n", mantissa, exponent, whole, part, fmin(x, trunc(x)));
    printf("%d %d %d\n", (int)isnan(sqrt(-x)), (int)isinf(exp(1000 * x)), (int)isfinite(x));
}

int main() {
    floats<<<1, 1>>>(1.5f);
    cudaDeviceSynchronize();
    doubles<<<1, 1>>>(2.5);
    cudaDeviceSynchronize();
    return 0;
}
