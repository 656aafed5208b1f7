// A matrix product adds into an output that was never cleared.
#include <cstdio>

const int N = 4;

__global__ void square(const float* a, float* c) {
    int x = threadIdx.x, y = threadIdx.y;
    for (int k = 0; k < N; ++k) {
        c[y * N + x] += a[y * N + k] * a[k * N + x]; // expect: error uninitialised
    }
}

int main() {
    float a[N * N];
    for (int i = 0; i < N * N; ++i) {
        a[i] = i % 3;
    }
    float *d_a, *d_c;
    cudaMalloc(&d_a, sizeof a);
    cudaMalloc(&d_c, sizeof a);
    cudaMemcpy(d_a, a, sizeof a, cudaMemcpyHostToDevice);
#ifdef FIXED
    cudaMemset(d_c, 0, sizeof a);
#endif
    square<<<1, dim3(N, N)>>>(d_a, d_c);
    cudaMemcpy(a, d_c, sizeof a, cudaMemcpyDeviceToHost);
    printf("%g %g\n", a[0], a[N * N - 1]);
    cudaFree(d_a);
    cudaFree(d_c);
    return 0;
}
