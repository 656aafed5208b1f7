// One dynamic shared buffer is carved into arrays, beside a static one and under several types.
#include <iostream>

template <class T>
__global__ void reverse(T* v) {
    extern __shared__ __align__(8) unsigned char raw[];
    __shared__ int last;
    T* values = reinterpret_cast<T*>(raw);
    char* from = (char*)&values[blockDim.x];
    if (threadIdx.x == 0) {
        last = blockDim.x - 1;
    }
    values[threadIdx.x] = v[blockIdx.x * blockDim.x + threadIdx.x];
    from[threadIdx.x] = threadIdx.x;
    __syncthreads();
    v[blockIdx.x * blockDim.x + threadIdx.x] = values[from[last - threadIdx.x]];
}

template <class T>
void run(int threads) {
    T* v;
    cudaMallocManaged(&v, 2 * threads * sizeof(T));
    for (int i = 0; i < 2 * threads; ++i) {
        v[i] = T(i) / 2;
    }
    reverse<<<2, threads, threads * (sizeof(T) + 1)>>>(v);
    cudaDeviceSynchronize();
    std::cout << v[0] << " " << v[threads] << "\n";
    cudaFree(v);
}

int main() {
    run<double>(10);
    run<short>(37);
    return 0;
}
