// A class releases its managed memory with delete[].
#include <iostream>

class Samples {
public:
    explicit Samples(int n) { cudaMallocManaged(&values, n * sizeof(double)); }

    ~Samples() {
#ifdef FIXED
        cudaFree(values);
#else
        delete[] values; // expect: error bad-free
#endif
    }

    double* values;
};

__global__ void fill(double* v) {
    v[threadIdx.x] = threadIdx.x / 4.0;
}

int main() {
    Samples s(6);
    fill<<<1, 6>>>(s.values);
    cudaDeviceSynchronize();
    std::cout << s.values[5] << std::endl;
    return 0;
}
