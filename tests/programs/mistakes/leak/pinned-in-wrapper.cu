// A wrapper frees its device buffer and forgets its pinned one.
#include <iostream>

template <class T>
struct Mirror {
    T *host, *device;

    explicit Mirror(int n) {
        cudaMallocHost(&host, n * sizeof(T)); // expect: warning leak
        cudaMalloc(&device, n * sizeof(T));
    }

    ~Mirror() {
        cudaFree(device);
#ifdef FIXED
        cudaFreeHost(host);
#endif
    }
};

__global__ void ramp(short* v) {
    v[threadIdx.x] = 2 * threadIdx.x;
}

int main() {
    Mirror<short> m(10);
    ramp<<<1, 10>>>(m.device);
    cudaMemcpy(m.host, m.device, 10 * sizeof(short), cudaMemcpyDeviceToHost);
    std::cout << m.host[9] << std::endl;
    return 0;
}
