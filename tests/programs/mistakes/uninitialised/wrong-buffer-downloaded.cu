// The spare buffer is downloaded in place of the result.
#include <iostream>
#include <vector>

__global__ void ramp(float* v) {
    v[threadIdx.x] = threadIdx.x * 0.5f;
}

int main() {
    std::vector<float> v(8);
    size_t bytes = v.size() * sizeof(float);
    float* d[2];
    for (float*& p : d) {
        cudaMalloc(&p, bytes);
    }
    ramp<<<1, 8>>>(d[0]);
#ifdef FIXED
    cudaMemcpy(v.data(), d[0], bytes, cudaMemcpyDeviceToHost);
#else
    cudaMemcpy(v.data(), d[1], bytes, cudaMemcpyDeviceToHost); // expect: warning uninitialised
#endif
    for (float x : v) {
        std::cout << x << "\n";
    }
    cudaFree(d[0]);
    cudaFree(d[1]);
    return 0;
}
