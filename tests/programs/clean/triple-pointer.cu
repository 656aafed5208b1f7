// An int*** is built on the device, then taken apart by downloading its tables.
#include <cstdio>

__global__ void fill(int*** v) {
    v[threadIdx.z][threadIdx.y][threadIdx.x] = threadIdx.z * 100 + threadIdx.y * 10 + threadIdx.x;
}

int main() {
    const int nz = 2, ny = 3, nx = 4;
    int*** d_v;
    cudaMalloc((void**)&d_v, nz * sizeof(int**));
    for (int z = 0; z < nz; ++z) {
        int** plane;
        cudaMalloc((void**)&plane, ny * sizeof(int*));
        for (int y = 0; y < ny; ++y) {
            int* row;
            cudaMalloc((void**)&row, nx * sizeof(int));
            cudaMemcpy(plane + y, &row, sizeof row, cudaMemcpyHostToDevice);
        }
        cudaMemcpy(&d_v[z], &plane, sizeof plane, cudaMemcpyHostToDevice);
    }
    fill<<<1, dim3(nx, ny, nz)>>>(d_v);
    int** planes[nz];
    cudaMemcpy(planes, d_v, sizeof planes, cudaMemcpyDeviceToHost);
    for (int z = 0; z < nz; ++z) {
        for (int y = 0; y < ny; ++y) {
            int* row;
            int cells[nx];
            cudaMemcpy(&row, planes[z] + y, sizeof(int*), cudaMemcpyDeviceToHost);
            cudaMemcpy(cells, row, sizeof cells, cudaMemcpyDeviceToHost);
            printf("%d %d\n", cells[0], cells[nx - 1]);
            cudaFree(row);
        }
        cudaFree(planes[z]);
    }
    cudaFree(d_v);
    return 0;
}
