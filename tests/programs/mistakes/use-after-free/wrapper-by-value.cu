// A wrapper is passed by value, and the copy's destructor frees the buffer.
#include <cstdio>

template <class T>
struct Buffer {
    T* data;
    int n;

    explicit Buffer(int count) : n(count) { cudaMalloc(&data, n * sizeof(T)); }

    ~Buffer() { cudaFree(data); }
};

#ifdef FIXED
void clear(const Buffer<int>& b) {
    cudaMemset(b.data, 0, b.n * sizeof(int));
}
#else
void clear(Buffer<int> b) {
    cudaMemset(b.data, 0, b.n * sizeof(int));
}
#endif

__global__ void bump(int* v) {
    v[threadIdx.x] += 4; // expect: error use-after-free
}

int main() {
    Buffer<int> b(8);
    clear(b);
    bump<<<1, 8>>>(b.data);
    int first = 0;
    cudaMemcpy(&first, b.data, sizeof first, cudaMemcpyDeviceToHost);
    printf("%d\n", first);
    return 0;
}
