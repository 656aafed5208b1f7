// Managed memory as an output argument, a target of the C library and a prefetched range.
#include <cstdio>
#include <cstring>

struct Message {
    char* text;
    int* lengths;
};

__managed__ int words;

__global__ void measure(Message* m) {
    if (m->text[threadIdx.x] == ' ') {
        atomicAdd(&words, 1);
    }
    m->lengths[threadIdx.x] += threadIdx.x;
}

int main() {
    Message* m;
    cudaMallocManaged(&m, sizeof *m);
    cudaMallocManaged(&m->text, 32);
    cudaMalloc(&m->lengths, 16 * sizeof(int));
    cudaMemset(m->lengths, 0, 16 * sizeof(int));
    memset(m->text, 0, 32);
    snprintf(m->text, 32, "one %s three", "two");
    words = 1;
#if CUDART_VERSION >= 13000
    cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
    cudaMemPrefetchAsync(m->text, 32, device, 0);
#else
    cudaMemPrefetchAsync(m->text, 32, 0);
#endif
    measure<<<1, 16>>>(m);
    cudaDeviceSynchronize();
    cudaMemcpy(m->text + 16, m->lengths + 15, sizeof(int), cudaMemcpyDeviceToHost);
    printf("%s: %d words, %d\n", m->text, words, m->text[16]);
    cudaFree(m->text);
    cudaFree(m->lengths);
    cudaFree(m);
    return 0;
}
