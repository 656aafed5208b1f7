// Where a GPU differs from a CPU: saturating casts, wide shifts and division by zero.
#include <cstdio>

__global__ void casts(float big, float negative, float zero, double huge) {
    printf("%d %d %u %u\n", (int)big, (int)-big, (unsigned)big, (unsigned)negative);
    printf("%d %d %lld\n", (int)(zero / zero), (int)huge, (long long)huge);
}

__global__ void shifts(unsigned u, int negative, int by) {
    printf("%u %u %d %llu\n", u << by, u >> by, negative >> by, (unsigned long long)u << (2 * by));
}

// The quotients are unspecified, so only the kernel's survival is printed.
__global__ void divide(int* out, int n, int zero) {
    out[0] = n / zero;
    out[1] = n % zero;
    out[2] = (unsigned)n / (unsigned)zero;
    out[3] = (-2147483647 - 1 + zero) / (zero - 1);
}

int main() {
    casts<<<1, 1>>>(1e20f, -5.0f, 0.0f, 1e300);
    cudaDeviceSynchronize();
    shifts<<<1, 1>>>(0xf0f0u, -256, 40);
    cudaDeviceSynchronize();
    int* d;
    cudaMalloc(&d, 4 * sizeof(int));
    divide<<<1, 1>>>(d, 7, 0);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    cudaFree(d);
    return 0;
}
