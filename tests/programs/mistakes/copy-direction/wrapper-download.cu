// A wrapper's download says device to device.
#include <array>
#include <iostream>

template <class T>
struct Buffer {
    T* p;
    size_t bytes;

    explicit Buffer(size_t n) : bytes(n * sizeof(T)) { cudaMalloc(&p, bytes); }

    ~Buffer() { cudaFree(p); }

    void download(T* to) const {
#ifdef FIXED
        cudaMemcpy(to, p, bytes, cudaMemcpyDeviceToHost);
#else
        cudaMemcpy(to, p, bytes, cudaMemcpyDeviceToDevice); // expect: error copy-direction
#endif
    }
};

__global__ void ramp(short* v) {
    v[threadIdx.x] = 5 * threadIdx.x;
}

int main() {
    Buffer<short> b(9);
    ramp<<<1, 9>>>(b.p);
    std::array<short, 9> out{};
    b.download(out.data());
    std::cout << out[8] << "\n";
    return 0;
}
