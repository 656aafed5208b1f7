// The usual float maximum: a plain first read, then a loop of atomicCAS.
#include <cstdio>

__device__ void atomicMaxFloat(float* address, float value) {
    int* bits = (int*)address;
    int old = *bits, assumed;
    do {
        assumed = old;
        old = atomicCAS(bits, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
    } while (assumed != old);
}

__global__ void largest(const float* v, float* out) {
    atomicMaxFloat(out, v[blockIdx.x * blockDim.x + threadIdx.x]);
}

int main() {
    float* v;
    cudaMallocManaged(&v, 97 * sizeof(float));
    for (int i = 0; i < 96; ++i) {
        v[i] = i * 37 % 101 * 0.5f;
    }
    v[96] = -1;
    largest<<<2, 48>>>(v, v + 96);
    cudaDeviceSynchronize();
    printf("%g\n", v[96]);
    cudaFree(v);
    return 0;
}
