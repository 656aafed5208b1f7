// Stray accesses whose cause lies on another line. Each one that ends its kernel has a run of its
// own.
#include <cstdio>
#include <cstring>
#include <new>

#ifdef FIXED
constexpr bool fixed = true;
#else
constexpr bool fixed = false;
#endif

__global__ void number(int* cells) {
    // next: error out-of-bounds: The pointer from a failed cudaMalloc is used
    cells[threadIdx.x] = threadIdx.x;
}

void printFirst(const int* device) {
    int value = 0;
    cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
    printf("%d\n", value);
}

void failedAllocation() {
    const size_t huge = size_t(1) << 42;
    int* d;
    cudaMalloc(&d, huge);
    if (fixed) {
        cudaMalloc(&d, 32 * sizeof(int));
    }
    number<<<1, 32>>>(d);
    printFirst(d + 5);
    cudaDeviceReset();
}

struct Filter {
    __host__ __device__ virtual int apply(int value) const { return value + 1; }
};

__global__ void build(Filter* place) {
    new (place) Filter;
}

__global__ void filter(const Filter* f, int* out) {
    // next: error device-touches-host: virtual functions was built on the host
    *out = f->apply(2);
}

__global__ void touch(int* cell) {
    // next: error device-touches-host: as under Linux with HMM
    *cell = 1;
}

__global__ void storeAt(int* cells, int byte) {
    // next: error misaligned: also leaves the allocation
    *(int*)((char*)cells + byte) = 6;
}

void virtualCall() {
    Filter* f;
    int* d;
    cudaMallocManaged(&f, sizeof(Filter));
    cudaMalloc(&d, sizeof(int));
    if (fixed) {
        build<<<1, 1>>>(f);
    } else {
        new (f) Filter;
    }
    filter<<<1, 1>>>(f, d);
    printFirst(d);
    cudaDeviceReset();
}

void hostArray() {
    int *d, onHost[1];
    cudaMalloc(&d, sizeof(int));
    touch<<<1, 1>>>(fixed ? d : onHost);
    cudaDeviceReset();
}

void misaligned() {
    int* d;
    cudaMalloc(&d, sizeof(int));
    storeAt<<<1, 1>>>(d, fixed ? 0 : 1);
    printFirst(d);
    cudaDeviceReset();
}

struct Grid {
    int* cells;

    Grid() {
        cudaMalloc(&cells, 4 * sizeof(int));
        cudaMemset(cells, 0, 4 * sizeof(int));
    }
    // next: error bad-free: before its owner's destructor
    ~Grid() { cudaFree(cells); }
};

__global__ void fillGrid(Grid grid) {
    grid.cells[0] = 9;
}
__global__ void fillCells(int* cells) {
    cells[0] = 9;
}
void inspect(Grid) {}

void owners() {
    Grid launched, passed, freed;
    int value = 0;
    fixed ? fillCells<<<1, 1>>>(launched.cells) : fillGrid<<<1, 1>>>(launched);
    // next: error use-after-free: takes the Grid by value
    cudaMemcpy(&value, launched.cells, sizeof value, cudaMemcpyDeviceToHost);
    if (!fixed) {
        inspect(passed);
        cudaFree(freed.cells);
    }
    // next: error use-after-free: the destructor of a copy
    cudaMemset(passed.cells, 0, sizeof value);
    printf("%d\n", value);
}

__global__ void countRow(int* counts, int row, int columns) {
    const long long cell = fixed ? (long long)row * columns : row * columns;
    // next: error out-of-bounds: A product of two ints on line
    counts[cell / columns] = 1;
}

__global__ void mirror(int* cells, int n) {
    extern __shared__ int line[];
    // next: error out-of-bounds: The launch gives no size for line
    line[threadIdx.x] = threadIdx.x;
    __syncthreads();
    cells[threadIdx.x] = line[n - 1 - threadIdx.x];
}

__global__ void stage(int* cells) {
    extern __shared__ int staged[];
    // next: error out-of-bounds: Multiply that argument by sizeof(int)
    staged[threadIdx.x] = cells[threadIdx.x];
}

__global__ void guarded(int* cells, int n) {
    if (threadIdx.x < n) {
        // next: error out-of-bounds: Allocate count * sizeof(int)
        cells[threadIdx.x] = 1;
    }
}

__global__ void unguarded(int* cells, int n) {
    if (!fixed || threadIdx.x < n) {
        // next: error out-of-bounds: The launch has 64 threads for 40 elements
        cells[threadIdx.x] = 2;
    }
}

__global__ void neighbour(const int* cells, int* out, int n) {
    if (threadIdx.x < (fixed ? n - 1 : n)) {
        // next: error out-of-bounds: no neighbour after it
        out[threadIdx.x] = cells[threadIdx.x + 1];
    }
}

__global__ void renumbered(int* cells, int at);

void indices() {
    const int side = 60000, n = 40;
    int *counts, *cells, *counted;
    cudaMalloc(&counts, side * sizeof(int));
    cudaMalloc(&cells, n * sizeof(int));
#ifdef FIXED
    cudaMalloc(&counted, n * sizeof(int));
    const size_t lineBytes = n * sizeof(int), stagedBytes = lineBytes;
#else
    cudaMalloc(&counted, n);
    const size_t lineBytes = 0, stagedBytes = n;
#endif
    countRow<<<1, 1>>>(counts, 40000, side);
    mirror<<<1, n, lineBytes>>>(cells, n);
    stage<<<1, n, stagedBytes>>>(cells);
    guarded<<<1, 64>>>(counted, n);
    unguarded<<<1, 64>>>(cells, n);
    neighbour<<<1, 64>>>(cells, counts, n);
    renumbered<<<1, 1>>>(cells, fixed ? 0 : n + 3);
    printFirst(cells);
    cudaFree(counts);
    cudaFree(cells);
    cudaFree(counted);
}

int main(int count, char** words) {
    const auto runs = [&](const char* name) {
        return fixed || (count > 1 && strcmp(words[1], name) == 0);
    };
    if (runs("failedAllocation")) { // alone: failedAllocation
        failedAllocation();
    }
    if (runs("virtualCall")) { // alone: virtualCall
        virtualCall();
    }
    if (runs("hostArray")) { // alone: hostArray
        hostArray();
    }
    if (runs("misaligned")) { // alone: misaligned
        misaligned();
    }
    if (count == 1) {
        owners();
        indices();
    }
}

#line 7 "generated.cu"
__global__ void renumbered(int* cells, int at) {
    // next: error out-of-bounds: the index goes too far
    cells[at] = 3;
}
