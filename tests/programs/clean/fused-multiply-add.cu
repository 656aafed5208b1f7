// A kernel's a * b + c is rounded once, unless intrinsics keep the steps apart.
#include <cstdio>

__global__ void fused(float a, float b, float c, float* out) {
    *out = a * b + c;
}

__global__ void asked(float a, float b, float c, float* out) {
    *out = fmaf(a, b, c);
}

__global__ void apart(float a, float b, float c, float* out) {
    *out = __fadd_rn(__fmul_rn(a, b), c);
}

__global__ void fusedDouble(double a, double b, double c, float* out) {
    *out = a * b - c;
}

int main() {
    float* out;
    cudaMallocManaged(&out, 4 * sizeof(float));
    // 4097 * 4097 is 16785409, which a float rounds to 16785408.
    fused<<<1, 1>>>(4097, 4097, -16785408.0f, out);
    asked<<<1, 1>>>(4097, 4097, -16785408.0f, out + 1);
    apart<<<1, 1>>>(4097, 4097, -16785408.0f, out + 2);
    const double a = 134217729.0;
    fusedDouble<<<1, 1>>>(a, a, 18014398777917440.0, out + 3);
    cudaDeviceSynchronize();
    printf("%g %g %g %g\n", out[0], out[1], out[2], out[3]);
    cudaFree(out);
    return 0;
}
