// A helper uploads size() bytes of a vector of structs.
#include <iostream>
#include <vector>

struct Point {
    float x, y, z;
};

template <class T>
T* toDevice(const std::vector<T>& v) {
    T* d;
    cudaMalloc(&d, v.size() * sizeof(T));
#ifdef FIXED
    cudaMemcpy(d, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice);
#else
    cudaMemcpy(d, v.data(), v.size(), cudaMemcpyHostToDevice); // expect: error partial-element
#endif
    return d;
}

__global__ void heights(const Point* p, float* total) {
    atomicAdd(total, p[threadIdx.x].z);
}

int main() {
    Point* points = toDevice(std::vector<Point>(7, {1, 2, 3}));
    float* total;
    cudaMallocManaged(&total, sizeof(float));
    *total = 0;
    heights<<<1, 7>>>(points, total);
    cudaDeviceSynchronize();
    std::cout << *total << std::endl;
    cudaFree(points);
    cudaFree(total);
    return 0;
}
