// cudaLaunchKernel with every way in which an argument can be passed.
#include <cstdio>

struct Large {
    double values[5];
};
struct Mixed {
    int count;
    double scale;
};

__global__ void show(bool flag, char letter, float3 point, Large large, Mixed mixed, uchar3 colour,
                     const int* cell) {
    printf("%d %c %g %g %d %g %d %d\n", flag, letter, point.z, large.values[4], mixed.count,
           mixed.scale, colour.z, *cell);
}

template <class T>
__global__ void fill(T* cell, T value) {
    *cell = value;
}

__global__ void greet() {
    printf("block %d\n", gridDim.x);
}

int main() {
    int *cell, value = 42;
    cudaMalloc(&cell, sizeof(int));
    void* first[] = {&cell, &value};
    cudaLaunchKernel(fill<int>, dim3(1), dim3(1), first);

    bool flag = true;
    char letter = 'q';
    float3 point = {1, 2, 3};
    Large large = {{1, 2, 3, 4, 5}};
    Mixed mixed = {6, 7.5};
    uchar3 colour = {8, 9, 10};
    void* second[] = {&flag, &letter, &point, &large, &mixed, &colour, &cell};
    cudaLaunchKernel((void*)show, 1, 1, second, 0, nullptr);
    cudaLaunchKernel((const void*)&greet, 1, 1, nullptr, 0, 0);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
    cudaFree(cell);
}
