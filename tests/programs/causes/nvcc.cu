// What nvcc 13 refuses, beside nearly the same code that it builds.
#include <algorithm>
#include <array>
#include <cfloat>
#include <cooperative_groups.h>
#include <cstdio>
#include <limits>

#ifdef FIXED
#include <cooperative_groups/reduce.h>
#define TABLE __constant__
#define BOTH __host__ __device__
constexpr int rows = 64;
#else
#define TABLE
#define BOTH
constexpr int rows = 128;
#endif

// next: warning nvcc-refuses: Together they may take 65,536 bytes
__constant__ float large[rows][rows + 1];
__constant__ int setting;

TABLE const int table[3] = {1, 2, 3};
constexpr int steps[2] = {4, 5};
__device__ constexpr int deviceSteps[2] = {4, 5};
const int limit = 7;
constexpr int2 corner = {8, 9};

BOTH constexpr int square(int x) {
    return x * x;
}
__device__ int byReference(const int& x) {
    return x;
}

struct Defaults {
    int x = 1;
    Defaults() = default;
};

// nvcc only warns of this.
__host__ __device__ int eitherSide(int x) {
    return x > 100 ? std::max(x, 1) : x;
}

namespace open {
using namespace std;
__device__ int least(int x) {
    return min(x, limit) + max(x, warpSize);
}
} // namespace open

__global__ void calls(int i, float f) {
    float sum = Defaults().x + eitherSide(i) + open::least(i) + std::move(i) + corner.x;
    for (const int x : {1, 2}) {
        sum += [x](int y) { return x + y; }(i);
    }
    sum += std::sqrt(f) + std::abs(f) + pow(i, 2) + copysign(f, 1.0) + min(i, 2u) + min(f, 2.0);
    // next: warning nvcc-refuses: square, which is constexpr but not __device__
    sum += square(i);
#ifdef FIXED
    sum += max(i, 1);
#else
    // next: warning nvcc-refuses: without std::
    sum += std::max(i, 1);
#endif
#ifdef FIXED
    sum += f < FLT_MAX;
#else
    // next: warning nvcc-refuses: FLT_MAX
    sum += f < std::numeric_limits<float>::max();
#endif
#ifdef FIXED
    sum += sizeof(std::array<int, 2>);
#else
    // next: warning nvcc-refuses: std::array::operator[]
    sum += std::array<int, 2>{}[i];
#endif
#ifdef FIXED
    sum += sqrt((float)i);
#else
    // next: warning nvcc-refuses: calls sqrt with an integer
    sum += sqrt(i);
#endif
#ifdef FIXED
    sum += min((float)i, f);
#else
    // next: warning nvcc-refuses: Cast one argument
    sum += min(i, f);
#endif
#ifdef FIXED
    sum += __shfl_sync(1, (short)i, 0);
#else
    // next: warning nvcc-refuses: only for single numbers
    sum += __shfl_sync(1, make_float2(f, f), 0).x;
#endif
#ifdef FIXED
    sum += __reduce_add_sync(1, i);
#else
    // next: warning nvcc-refuses: only for integers
    sum += __reduce_add_sync(1, f);
#endif
    namespace cg = cooperative_groups;
    // next: warning nvcc-refuses: cooperative_groups/reduce.h
    sum += cg::reduce(cg::coalesced_threads(), f, cg::plus<float>());
    printf("%g\n", sum);
}

__global__ void variables(int i) {
    static const int own[2] = {1, 2};
    int sum = own[i] + large[i][i] + setting;
    // next: warning nvcc-refuses: table, which is a variable of the host
    sum += table[i];
#ifdef FIXED
    sum += deviceSteps[i];
#else
    // next: warning nvcc-refuses: steps, which is a variable of the host
    sum += steps[i];
#endif
#ifdef FIXED
    sum += byReference(+limit);
#else
    // next: warning nvcc-refuses: limit, which is a variable of the host
    sum += byReference(limit);
#endif
#ifdef FIXED
    sum += setting;
#else
    // next: warning nvcc-refuses: assigns to setting
    setting = 1;
#endif
#ifdef FIXED
    int local[limit];
#else
    // next: warning nvcc-refuses: length is not a constant
    int local[i + 1];
#endif
#ifdef FIXED
    __shared__ int lanes[32];
#else
    // next: warning nvcc-refuses: warpSize is used where a constant is needed
    __shared__ int lanes[warpSize];
#endif
    local[0] = lanes[0] = warpSize;
    printf("%d\n", sum + local[0] + lanes[0]);
}

__global__ void tiles(int i) {
    // next: warning nvcc-refuses: The __shared__ variables of tiles take 65,536 bytes
    __shared__ float tile[rows][rows];
    __shared__ float neverRead[128][128];
    tile[i][i] = neverRead[i][i] = 3;
    __syncthreads();
    printf("%g\n", tile[i][i]);
}

struct Matrix {
    float cells[rows][rows];
};

// next: warning nvcc-refuses: The parameters of byValue take 65,536 bytes
__global__ void byValue(Matrix matrix) {
    printf("%g\n", matrix.cells[0][0]);
}

int main() {
    static Matrix matrix;
    calls<<<1, 1>>>(1, 4);
    variables<<<1, 1>>>(1);
    tiles<<<1, 1>>>(1);
    byValue<<<1, 1>>>(matrix);
    cudaDeviceSynchronize();
}
