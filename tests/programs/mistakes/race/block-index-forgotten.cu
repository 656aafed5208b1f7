// Every block writes the same cells, with different values.
#include <cstdio>

struct Cell {
    int owner;
    float weight;
};

__global__ void claim(Cell* cells) {
#ifdef FIXED
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#else
    int i = threadIdx.x;
#endif
    cells[i].owner = blockIdx.x + 1; // expect: error race
}

int main() {
    Cell* cells = new Cell[24];
    Cell* d;
    cudaMalloc(&d, 24 * sizeof(Cell));
    cudaMemset(d, 0, 24 * sizeof(Cell));
    claim<<<3, 8>>>(d);
    cudaMemcpy(cells, d, 24 * sizeof(Cell), cudaMemcpyDeviceToHost);
    printf("%d %d\n", cells[0].owner, cells[23].owner);
    cudaFree(d);
    delete[] cells;
    return 0;
}
