// An arena hands out a counter straight after a few bytes.
#include <iostream>

class Arena {
public:
    explicit Arena(size_t bytes) {
        cudaMalloc(&base_, bytes);
        cudaMemset(base_, 0, bytes);
    }

    ~Arena() { cudaFree(base_); }

    template <class T>
    T* take(size_t n) {
#ifdef FIXED
        used_ = (used_ + alignof(T) - 1) / alignof(T) * alignof(T);
#endif
        T* p = (T*)((char*)base_ + used_);
        used_ += n * sizeof(T);
        return p;
    }

private:
    void* base_;
    size_t used_ = 0;
};

__global__ void mark(bool* flags, unsigned long long* count) {
    flags[threadIdx.x] = true;
    atomicAdd(count, 1ull); // expect: error misaligned
}

int main() {
    Arena arena(64);
    bool* flags = arena.take<bool>(12);
    auto* d_count = arena.take<unsigned long long>(1);
    mark<<<1, 12>>>(flags, d_count);
    unsigned long long count = 0;
    cudaMemcpy(&count, d_count, sizeof count, cudaMemcpyDeviceToHost);
    std::cout << count << "\n";
    return 0;
}
