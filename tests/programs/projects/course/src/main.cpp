#include "check.h"
#include "filters.h"

#include <vector>

#ifdef __CUDACC__
#error a C++ file is not CUDA
#endif

int main() {
    std::vector<float> host(COUNT);
    fillRamp(host.data(), COUNT);
    float* values = nullptr;
    check(cudaMalloc(&values, COUNT * sizeof(float)));
    check(cudaMemcpy(values, host.data(), COUNT * sizeof(float), cudaMemcpyHostToDevice));
    scaleOnDevice(values, COUNT, 3);
    addOnDevice(values, COUNT, 0.5f);
    check(cudaMemcpy(host.data(), values, COUNT * sizeof(float), cudaMemcpyDeviceToHost));
    std::printf("%g %g %g\n", host[0], host[5], host[COUNT - 1]);
    check(cudaFree(values));
}
