// A sum is printed without copying it back.
#include <iostream>

__global__ void sum(int* total) {
    atomicAdd(total, (int)threadIdx.x);
}

int main() {
    int* d_total;
    cudaMalloc(&d_total, sizeof(int));
    cudaMemset(d_total, 0, sizeof(int));
    sum<<<1, 16>>>(d_total);
    cudaDeviceSynchronize();
#ifdef FIXED
    int total;
    cudaMemcpy(&total, d_total, sizeof(int), cudaMemcpyDeviceToHost);
#else
    int total = *d_total; // expect: error host-touches-device
#endif
    std::cout << "total " << total << std::endl;
    cudaFree(d_total);
    return 0;
}
