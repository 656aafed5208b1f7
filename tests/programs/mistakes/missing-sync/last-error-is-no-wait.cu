// cudaGetLastError is taken for a wait.
#include <iostream>

template <class T>
struct Managed {
    T* p;

    explicit Managed(int n) { cudaMallocManaged(&p, n * sizeof(T)); }

    ~Managed() { cudaFree(p); }

    T at(int i) const {
        return p[i]; // expect: error missing-sync
    }
};

__global__ void powers(long* v) {
    v[threadIdx.x] = 1L << threadIdx.x;
}

int main() {
    Managed<long> v(20);
    powers<<<1, 20>>>(v.p);
#ifdef FIXED
    cudaError_t status = cudaDeviceSynchronize();
#else
    cudaError_t status = cudaGetLastError();
#endif
    if (status != cudaSuccess) {
        return 1;
    }
    std::cout << v.at(19) << "\n";
    return 0;
}
