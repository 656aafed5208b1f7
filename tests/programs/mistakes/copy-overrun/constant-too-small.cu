// Five weights are copied into a symbol that holds three.
#include <cstdio>

#ifdef FIXED
__constant__ float weights[5];
#else
__constant__ float weights[3];
#endif

float h_weights[5] = {1, 4, 6, 4, 1};

__global__ void total(float* out, int n) {
    float sum = 0;
    for (int i = 0; i < n; ++i) {
        sum += weights[i];
    }
    *out = sum;
}

int main() {
    cudaMemcpyToSymbol(weights, h_weights, sizeof h_weights); // expect: error copy-overrun
    float* d_out;
    cudaMalloc(&d_out, sizeof(float));
    total<<<1, 1>>>(d_out, 5);
    float out = 0;
    cudaMemcpy(&out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    printf("%g\n", out);
    cudaFree(d_out);
    return 0;
}
