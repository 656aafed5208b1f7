// Kernels that courses compare, each launched once.
#include <cstdio>
#include <initializer_list>

constexpr int n = 128, side = 32;

__global__ void transposeDirect(const float* in, float* out) {
    int x = blockIdx.x * side + threadIdx.x, y = blockIdx.y * side + threadIdx.y;
    out[x * n + y] = in[y * n + x];
}

template <int extra>
__global__ void transposeTiled(const float* in, float* out) {
    __shared__ float tile[side][side + extra];
    tile[threadIdx.y][threadIdx.x] =
        in[(blockIdx.y * side + threadIdx.y) * n + blockIdx.x * side + threadIdx.x];
    __syncthreads();
    out[(blockIdx.x * side + threadIdx.y) * n + blockIdx.y * side + threadIdx.x] =
        tile[threadIdx.x][threadIdx.y];
}

template <bool rowsAlongX>
__global__ void product(const float* a, const float* b, float* c, int size) {
    int x = blockIdx.x * side + threadIdx.x, y = blockIdx.y * side + threadIdx.y;
    int row = rowsAlongX ? x : y, column = rowsAlongX ? y : x;
    float sum = 0;
    for (int k = 0; k < size; k++) {
        sum += a[row * size + k] * b[k * size + column];
    }
    c[row * size + column] = sum;
}

enum Pairing { Modulo, Strided, Halves };

template <Pairing pairing>
__global__ void blockSums(const float* in, float* sums) {
    __shared__ float part[256];
    unsigned t = threadIdx.x;
    part[t] = in[blockIdx.x * 256 + t];
    __syncthreads();
    for (unsigned s = 1; s < blockDim.x; s *= 2) {
        unsigned gap = pairing == Halves ? blockDim.x / (2 * s) : s;
        unsigned at = pairing == Strided ? 2 * s * t : t;
        bool works = pairing == Modulo    ? t % (2 * s) == 0
                     : pairing == Strided ? at < blockDim.x
                                          : t < gap;
        if (works) {
            part[at] += part[at + gap];
        }
        __syncthreads();
    }
    if (t == 0) {
        sums[blockIdx.x] = part[0];
    }
}

struct Particle {
    float x, y, z, mass, charge;
};

__global__ void masses(const Particle* particles, float* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = particles[i].mass;
}

// 100 columns: packed rows start in mid-sector, pitched rows do not.
__global__ void doubleCells(const float* in, float* out, int stride) {
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y;
    if (x < 100) {
        out[y * stride + x] = 2 * in[y * stride + x];
    }
}

int main() {
    float *a, *b, *c;
    for (float** block : {&a, &b, &c}) {
        cudaMalloc(block, n * n * sizeof(float));
        cudaMemset(*block, 0, n * n * sizeof(float));
    }
    dim3 tiles(n / side, n / side), threads(side, side);
    transposeDirect<<<tiles, threads>>>(a, c), puts("direct");
    transposeTiled<0><<<tiles, threads>>>(a, c), puts("tile of 32 columns");
    transposeTiled<1><<<tiles, threads>>>(a, c), puts("tile of 33 columns");
    product<true><<<tiles, threads>>>(a, b, c, n), puts("rows along x");
    product<false><<<tiles, threads>>>(a, b, c, n), puts("columns along x");
    blockSums<Modulo><<<16, 256>>>(a, c), puts("modulo");
    blockSums<Strided><<<16, 256>>>(a, c), puts("strided");
    blockSums<Halves><<<16, 256>>>(a, c), puts("halves");
    masses<<<8, 256>>>((const Particle*)a, c), puts("one field of a struct");
    doubleCells<<<dim3(4, 16), dim3(32, 4)>>>(a, c, 100), puts("packed rows");
    doubleCells<<<dim3(4, 16), dim3(32, 4)>>>(a, c, 128), puts("pitched rows");
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
}
