// A kernel takes a host variable by reference.
#include <iostream>

struct Settings {
    float gain, offset;
};

#ifdef FIXED
using SettingsArg = Settings;
#else
using SettingsArg = const Settings&;
#endif

__global__ void apply(float* v, SettingsArg s) {
    float x = threadIdx.x;
    v[threadIdx.x] = x * s.gain + s.offset; // expect: error device-touches-host
}

int main() {
    Settings s = {2.0f, 0.5f};
    float* v;
    cudaMallocManaged(&v, 8 * sizeof(float));
    apply<<<1, 8>>>(v, s);
    if (cudaDeviceSynchronize() != cudaSuccess) {
        return 1;
    }
    std::cout << v[7] << std::endl;
    cudaFree(v);
    return 0;
}
