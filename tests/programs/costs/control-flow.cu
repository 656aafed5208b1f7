// Kernels whose lanes part and meet again. No loop is unrolled, so that nvcc keeps the accesses as
// they are written.
#include <cstdio>
#include <vector>

constexpr int n = 8192;

__global__ void branchInLoop(const float* in, float* out, int rounds) {
    const int t = threadIdx.x;
    float sum = 0;
#pragma unroll 1
    for (int k = 0; k < rounds; ++k) {
        if ((t + k) % 3 == 0) {
            sum += in[k * 64 + t];
        }
    }
    out[t] = sum;
}

__global__ void unevenLoop(const float* in, float* out, int spread) {
    const int t = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
#pragma unroll 1
    for (int k = 0; k < t % spread; ++k) {
        sum += in[k * 128 + t];
    }
    out[t] = sum;
}

__global__ void nestedUneven(const float* in, float* out, int outer) {
    const int t = threadIdx.x;
    float sum = 0;
#pragma unroll 1
    for (int i = 0; i < outer + t % 3; ++i) {
#pragma unroll 1
        for (int j = 0; j < (t + i) % 5; ++j) {
            sum += in[(i * 5 + j) * 96 + t];
        }
        out[i * 96 + t] = sum;
    }
}

__global__ void skipAndStop(const int* flags, const float* in, float* out, int rounds) {
    const int t = threadIdx.x;
    float sum = 0;
#pragma unroll 1
    for (int k = 0; k < rounds; ++k) {
        const int flag = flags[k * 64 + t];
        if (flag % 4 == 1) {
            continue;
        }
        if (flag % 23 == 22) {
            break;
        }
        sum += in[k * 64 + 2 * t];
    }
    out[t] = sum;
}

__global__ void partialWarps(const float* in, float* out, int columns, int rows) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= columns || y >= rows) {
        return;
    }
    out[y * columns + x] = in[x * rows + y];
}

__global__ void gridStride(const float* in, float* out, int count) {
#pragma unroll 1
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        out[i] = 2 * in[i];
    }
}

__global__ void sparseProduct(const int* starts, const int* columns, const float* in, float* out,
                              int rows) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows) {
        float sum = 0;
        const int end = starts[row + 1];
#pragma unroll 1
        for (int at = starts[row]; at < end; ++at) {
            sum += in[columns[at]];
        }
        out[row] = sum;
    }
}

__global__ void sharedInBranches(const float* in, float* out, int rounds) {
    __shared__ float tile[2048];
    const int t = threadIdx.x;
#pragma unroll 1
    for (int i = t; i < 2048; i += blockDim.x) {
        tile[i] = in[i];
    }
    __syncthreads();
    float sum = 0;
#pragma unroll 1
    for (int k = 0; k < rounds + t % 4; ++k) {
        if ((t ^ k) % 4 != 0) {
            sum += tile[t * (k + 1)];
        }
    }
    out[t] = sum;
}

__global__ void scan(const double* in, double* out) {
    __shared__ double part[80];
    const int t = threadIdx.x;
    part[t] = in[t];
#pragma unroll 1
    for (int gap = 1; gap < blockDim.x; gap *= 2) {
        __syncthreads();
        const double before = t >= gap ? part[t - gap] : 0;
        __syncthreads();
        part[t] += before;
    }
    __syncthreads();
    out[t] = part[blockDim.x - 1 - t];
}

__device__ float sumOfColumn(const float* column, int rows) {
    float sum = 0;
#pragma unroll 1
    for (int row = 0; row < rows; ++row) {
        sum += column[row * 64];
    }
    return sum;
}

__global__ void twoCalls(const float* in, float* out, int rows) {
    const int t = threadIdx.x;
    float sum = 0;
    if (t % 2 == 0) {
        sum = sumOfColumn(in + t, rows + t % 3);
    }
    __syncwarp();
    out[t] = sum * sumOfColumn(in + 3 * t, rows);
}

__global__ void wholeStructs(const float3* points, float3* moved, const float2* pairs,
                             float2* swapped) {
    const int t = threadIdx.x;
    moved[t] = points[t];
    swapped[blockDim.x - 1 - t] = pairs[t];
}

__constant__ float weights[4] = {1, 2, 3, 4};

__global__ void jaggedRows(float* const* rows, float* out, int columns) {
    const int t = threadIdx.x;
    out[t] = __ldg(&rows[t / columns][t % columns]) * weights[t % 4];
}

int main() {
    std::vector<int> flags(n), starts{0}, columns;
    for (int i = 0; i < n; ++i) {
        flags[i] = i * i / 7 + i;
    }
    for (int row = 0; row < 100; ++row) {
        for (int entry = 0; entry < row * 7 % 11; ++entry) {
            columns.push_back((row * 13 + entry * 29) % 500);
        }
        starts.push_back(columns.size());
    }
    const auto upload = [](const std::vector<int>& values) {
        int* copy;
        cudaMalloc(&copy, values.size() * sizeof(int));
        cudaMemcpy(copy, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
        return copy;
    };
    int *dFlags = upload(flags), *dStarts = upload(starts), *dColumns = upload(columns);
    float *in, *out, *rows[8], **table;
    cudaMalloc(&in, n * sizeof(float));
    cudaMalloc(&out, n * sizeof(float));
    cudaMemset(in, 0, n * sizeof(float));
    for (float*& row : rows) {
        cudaMalloc(&row, 10 * sizeof(float));
        cudaMemset(row, 0, 10 * sizeof(float));
    }
    cudaMalloc(&table, sizeof rows);
    cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);

    branchInLoop<<<1, 64>>>(in, out, 12), puts("a branch in a loop");
    branchInLoop<<<1, 45>>>(in, out, 7), puts("the same with a partial warp");
    unevenLoop<<<2, 64>>>(in, out, 7), puts("uneven loops");
    unevenLoop<<<3, 40>>>(in, out, 33), puts("the same with partial warps");
    nestedUneven<<<1, 70>>>(in, out, 3), puts("uneven loops inside uneven loops");
    skipAndStop<<<1, 64>>>(dFlags, in, out, 20), puts("continue and break");
    partialWarps<<<dim3(4, 4), dim3(10, 7)>>>(in, out, 37, 25), puts("blocks of 10 x 7");
    gridStride<<<3, 100>>>(in, out, 1001), puts("a grid-stride loop");
    sparseProduct<<<2, 64>>>(dStarts, dColumns, in, out, 100), puts("compressed sparse rows");
    sharedInBranches<<<1, 72>>>(in, out, 9), puts("bank conflicts in a branch in a loop");
    scan<<<1, 80>>>((const double*)in, (double*)out), puts("a scan of doubles");
    twoCalls<<<1, 64>>>(in, out, 4), puts("one function called from two places");
    wholeStructs<<<1, 50>>>((const float3*)in, (float3*)out, (const float2*)in,
                            (float2*)(out + 1024)),
        puts("copies of structs");
    jaggedRows<<<1, 80>>>(table, out, 10), puts("jagged rows and constant memory");

    for (float* row : rows) {
        cudaFree(row);
    }
    for (void* memory :
         {(void*)dFlags, (void*)dStarts, (void*)dColumns, (void*)in, (void*)out, (void*)table}) {
        cudaFree(memory);
    }
}
