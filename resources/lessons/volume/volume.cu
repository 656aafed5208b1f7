// Add 100 times its slice's number to each cell of a volume.
#include <cstdio>

#define SLICES 3
#define ROWS 3
#define COLS 4

__global__ void label(char* start, size_t pitch) {
    int s = blockIdx.y, r = blockIdx.x, c = threadIdx.x;
    char* slice = start + s * ROWS * pitch;
    float* row = (float*)(slice + r * pitch);
    row[c] += 100 * s;
}

float cells[SLICES][ROWS][COLS];

int main() {
    for (int s = 0; s < SLICES; s++)
        for (int r = 0; r < ROWS; r++)
            for (int c = 0; c < COLS; c++)
                cells[s][r][c] = 10 * r + c;

    const size_t rowBytes = COLS * sizeof(float);
    cudaExtent extent = make_cudaExtent(rowBytes, ROWS, SLICES);
    cudaPitchedPtr d_cells;
    cudaMalloc3D(&d_cells, extent);

    cudaMemcpy3DParms up = {};
    up.srcPtr =
        make_cudaPitchedPtr(cells, rowBytes, rowBytes, ROWS);
    up.dstPtr = d_cells;
    up.extent = extent;
    up.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&up);

    dim3 grid(ROWS, SLICES);
    label<<<grid, COLS>>>((char*)d_cells.ptr, d_cells.pitch);

    cudaMemcpy3DParms down = up;
    down.srcPtr = up.dstPtr;
    down.dstPtr = up.srcPtr;
    down.kind = cudaMemcpyDeviceToHost;
    cudaMemcpy3D(&down);
    cudaFree(d_cells.ptr);

    int wrong = 0;
    for (int s = 0; s < SLICES; s++)
        for (int r = 0; r < ROWS; r++)
            for (int c = 0; c < COLS; c++)
                wrong += cells[s][r][c] != 100 * s + 10 * r + c;

    cudaError_t error = cudaGetLastError();
    printf("%d wrong, %s\n", wrong, cudaGetErrorString(error));
    return wrong > 0 || error != cudaSuccess;
}
