// The first thread reads before the start of a managed array.
#include <iostream>

template <class T>
__device__ T load(const T* v, int i) {
    return v[i]; // expect: error out-of-bounds
}

__global__ void differences(const int* in, int* out) {
    int i = threadIdx.x;
#ifdef FIXED
    int left = i > 0 ? load(in, i - 1) : 0;
#else
    int left = load(in, i - 1);
#endif
    out[i] = load(in, i) - left;
}

int main() {
    const int n = 128;
    int *out, *in;
    cudaMallocManaged(&out, n * sizeof(int));
    cudaMallocManaged(&in, n * sizeof(int));
    for (int i = 0; i < n; ++i) {
        in[i] = i * i;
    }
    differences<<<1, n>>>(in, out);
    cudaDeviceSynchronize();
    std::cout << out[0] << " " << out[n - 1] << std::endl;
    cudaFree(in);
    cudaFree(out);
    return 0;
}
