// A kernel is given an ordinary global array.
#include <cstdio>

#define N 16

#ifdef FIXED
__managed__ int squares[N];
#else
int squares[N];
#endif

__global__ void fill(int* out) {
    int i = threadIdx.x;
    out[i] = i * i; // expect: error device-touches-host
}

int main() {
    fill<<<1, N>>>(squares);
    cudaDeviceSynchronize();
    printf("%d\n", squares[N - 1]);
    return 0;
}
