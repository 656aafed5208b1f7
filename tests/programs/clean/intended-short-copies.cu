// Copies of a quarter of an array, whose size in bytes equals its length in elements.
#include <cstdio>
#include <cstdlib>

__global__ void extend(int* v, int known) {
    int i = threadIdx.x;
    if (i >= known) {
        v[i] = v[i % known] + 100;
    }
}

int main() {
    const int n = 32, known = n / 4;
    int v[n];
    for (int i = 0; i < n; ++i) {
        v[i] = i;
    }
    int* d;
    cudaMalloc(&d, sizeof v);
    cudaMemcpy(d, v, known * sizeof(int), cudaMemcpyHostToDevice);
    extend<<<1, n>>>(d, known);
    int* head = (int*)malloc(n * sizeof(int));
    cudaMemcpy(head, d, known * sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d\n", head[known - 1]);
    // The rest of v keeps the host's own values.
    cudaMemcpy(v, d + n - known, known * sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d %d\n", v[0], v[n - 1]);
    cudaMemset(d, 0, known * sizeof(int));
    cudaMemcpy(v, d, sizeof v, cudaMemcpyDeviceToHost);
    printf("%d %d\n", v[known - 1], v[known]);
    free(head);
    cudaFree(d);
    return 0;
}
