// A volume's rows are stepped by xsize, not by the pitch.
#include <cstdio>

__global__ void fill(cudaPitchedPtr v) {
    size_t line = blockIdx.x * v.ysize + threadIdx.y;
#ifdef FIXED
    int* row = (int*)((char*)v.ptr + line * v.pitch);
#else
    int* row = (int*)((char*)v.ptr + line * v.xsize);
#endif
    row[threadIdx.x] = line * 10 + threadIdx.x; // expect: error padding-access
}

int main() {
    cudaPitchedPtr v;
    cudaMalloc3D(&v, make_cudaExtent(4 * sizeof(int), 3, 2));
    fill<<<2, dim3(4, 3)>>>(v);
    int last[4];
    cudaMemcpy(last, (char*)v.ptr + 5 * v.pitch, sizeof last, cudaMemcpyDeviceToHost);
    printf("%d\n", last[3]);
    cudaFree(v.ptr);
    return 0;
}
