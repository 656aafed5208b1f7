// Device printf's formats, and its output's place among the host's.
#include <cstdio>

__global__ void formats(const char* word) {
    printf("%d %5u %-4x| %c %s %s\n", -3, 7u, 255, 'q', "literal", word);
    printf("%.2f %e %g %lld %llu %03d%%\n", 1.25f, 1024.0, 0.5, -(1ll << 40), 1ull << 63, 9);
}

__global__ void say(int n) {
    if (blockIdx.x == 1 && threadIdx.x == 2) {
        printf("device %d\n", n);
    }
}

int main() {
    char* d;
    cudaMalloc(&d, 6);
    cudaMemcpy(d, "hello", 6, cudaMemcpyHostToDevice);
    formats<<<1, 1>>>(d);
    cudaDeviceSynchronize();
    say<<<2, 4>>>(1);
    printf("host, before the wait\n");
    cudaDeviceSynchronize();
    printf("host, after the wait\n");
    say<<<2, 4>>>(2);
    char first;
    cudaMemcpy(&first, d, 1, cudaMemcpyDeviceToHost);
    printf("host, after the copy\n");
    cudaFree(d);
    return 0;
}
