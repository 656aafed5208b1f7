// Kernels read literals, constant tables and their own local arrays.
#include <cstdio>
#include <cstring>

__device__ const char* names[] = {"zero", "one", "two"};
constexpr int kBase = 16;

__device__ int length(const char* s) {
    int n = 0;
    while (*s++) {
        ++n;
    }
    return n;
}

__device__ void digits(int v, char* out) {
    out[0] = "0123456789abcdef"[v / kBase];
    out[1] = "0123456789abcdef"[v % kBase];
    out[2] = 0;
}

__global__ void describe(char* text, int* out) {
    const int primes[] = {2, 3, 5, 7, 11, 13};
    int scratch[6] = {};
    char hex[3];
    digits(threadIdx.x * 90 + 11, hex);
    memcpy(text + 2 * threadIdx.x, hex, 2);
    memset(scratch, 0, sizeof scratch);
    scratch[threadIdx.x] = primes[threadIdx.x + 3];
    out[threadIdx.x] = scratch[threadIdx.x] * length(names[threadIdx.x]) +
                       length(threadIdx.x ? "odd one" : "first");
}

int main() {
    char* text;
    int* out;
    cudaMallocManaged(&text, 7);
    cudaMallocManaged(&out, 3 * sizeof(int));
    text[6] = 0;
    describe<<<1, 3>>>(text, out);
    cudaDeviceSynchronize();
    printf("%s %d %d %d\n", text, out[0], out[1], out[2]);
    cudaFree(text);
    cudaFree(out);
    return 0;
}
