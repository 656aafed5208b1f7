// A download is called host to host, which the GPU lets pass.
#include <iostream>
#include <vector>

__global__ void cubes(long* v) {
    long i = threadIdx.x;
    v[i] = i * i * i;
}

int main() {
    std::vector<long> v(6);
    size_t bytes = v.size() * sizeof(long);
    long* d_v;
    cudaMalloc(&d_v, bytes);
    cubes<<<1, 6>>>(d_v);
    cudaDeviceSynchronize();
#ifdef FIXED
    cudaMemcpy(&v[0], d_v, bytes, cudaMemcpyDeviceToHost);
#else
    cudaMemcpy(&v[0], d_v, bytes, cudaMemcpyHostToHost); // expect: warning copy-direction
#endif
    std::cout << v[5] << std::endl;
    cudaFree(d_v);
    return 0;
}
