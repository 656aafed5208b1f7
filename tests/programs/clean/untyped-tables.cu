// Pointer tables travel as void*, as bytes and as integers, and one is cleared and filled in parts.
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

void* deviceCopy(const void* from, size_t bytes) {
    void* p;
    cudaMalloc(&p, bytes);
    cudaMemcpy(p, from, bytes, cudaMemcpyHostToDevice);
    return p;
}

__global__ void firsts(void* a, char* b, const uintptr_t* c, int** d) {
    printf("%d %d %d %d %d\n", ((int**)a)[0][0], ((int**)b)[1][0], *(int*)c[2], d[2][1],
           d[3] == nullptr);
}

int main() {
    int* rows[3];
    uintptr_t numbers[3];
    for (int y = 0; y < 3; ++y) {
        int cells[2] = {y + 1, y + 11};
        rows[y] = (int*)deviceCopy(cells, sizeof cells);
        numbers[y] = (uintptr_t)rows[y];
    }
    std::vector<char> packed(sizeof rows);
    memcpy(packed.data(), rows, sizeof rows);
    void* a = deviceCopy(rows, sizeof rows);
    char* b = (char*)deviceCopy(packed.data(), packed.size());
    uintptr_t* c = (uintptr_t*)deviceCopy(numbers, sizeof numbers);
    int** d;
    cudaMalloc(&d, 4 * sizeof(int*));
    cudaMemset(d, 0, 4 * sizeof(int*));
    cudaMemcpy(d, rows, 2 * sizeof(int*), cudaMemcpyHostToDevice);
    cudaMemcpy(d + 2, (int**)a + 2, sizeof(int*), cudaMemcpyDeviceToDevice);
    firsts<<<1, 1>>>(a, b, c, d);
    cudaDeviceSynchronize();
    for (int y = 0; y < 3; ++y) {
        cudaFree(rows[y]);
    }
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
    cudaFree(d);
    return 0;
}
