// Copies and memsets with the wrong count, type, value or direction, beside ones that only look so.
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <vector>

#ifdef FIXED
constexpr bool fixed = true;
#else
constexpr bool fixed = false;
#endif

__global__ void ramp(float* v) {
    v[threadIdx.x] = threadIdx.x + 1;
}
__global__ void bump(float* v) {
    v[threadIdx.x] += 1;
}
__global__ void countUp(int* v) {
    atomicAdd(&v[threadIdx.x], 1);
}

template <class T>
double last(const T* device, int count) {
    std::vector<T> host(count);
    cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
    return host.back();
}

void tables() {
    const int lanes = 6, depth = 4;
    int** rows = (int**)malloc(lanes * sizeof(int*));
    for (int r = 0; r < lanes; r++) {
        cudaMalloc(&rows[r], depth * sizeof(int));
    }
    int** table;
    cudaMalloc(&table, lanes * sizeof(int*));
#ifdef FIXED
    int** second;
    cudaMalloc(&second, lanes * sizeof(int*));
    cudaMemcpy(table, rows, lanes * sizeof(int*), cudaMemcpyHostToDevice);
#else
    int* second;
    cudaMalloc(&second, lanes * sizeof(int*));
    // next: error copy-overrun: that of 24 pointers, but rows has 6
    cudaMemcpy(table, rows, lanes * depth * sizeof(int*), cudaMemcpyHostToDevice);
    // next: error copy-overrun: Pass the number of rows
    cudaMemcpy(table, rows, lanes * depth * sizeof(int), cudaMemcpyHostToDevice);
#endif
    // next: error table-as-data: Declare second as int**
    cudaMemcpy(second, rows, lanes * sizeof(int*), cudaMemcpyHostToDevice);
    for (int r = 0; r < lanes; r++) {
        cudaFree(rows[r]);
    }
    cudaFree(table);
    cudaFree(second);
    free(rows);
}

void rowByRow() {
    const int side = 10;
    float *grid[side], *onDevice[side];
    for (int r = 0; r < side; r++) {
        grid[r] = new float[side]();
        cudaMalloc(&onDevice[r], side * sizeof(float));
#ifdef FIXED
        cudaMemcpy(onDevice[r], grid[r], side * sizeof(float), cudaMemcpyHostToDevice);
#else
        const size_t wide = sizeof(double) * side;
        // next: error copy-overrun: sizeof(float) in place of sizeof(float*)
        cudaMemcpy(onDevice[r], grid[r], side * sizeof(float*), cudaMemcpyHostToDevice);
        // next: error copy-overrun: sizeof(float) in place of sizeof(double)
        cudaMemcpy(onDevice[r], grid[r], wide, cudaMemcpyHostToDevice);
        // next: error copy-overrun: Work the size out once
        cudaMemcpy(onDevice[r], grid[r], side * side * sizeof(float), cudaMemcpyHostToDevice);
#endif
    }
    for (int r = 0; r < side; r++) {
        cudaFree(onDevice[r]);
        delete[] grid[r];
    }
}

void memsets() {
    const int n = 8;
    float* gain;
    int* counts;
    cudaMalloc(&gain, n * sizeof(float));
    cudaMalloc(&counts, n * sizeof(int));
#ifndef FIXED
    const float half = 0.5f;
    // next: error memset-value: becomes 2.37e-38, not 1.0f
    cudaMemset(gain, 1.0f, n * sizeof(float));
    bump<<<1, n>>>(gain);
    // next: warning memset-value: becomes 0, not 0.5f
    cudaMemsetAsync(gain, half, n * sizeof(float));
    last(gain, n);
    // next: warning memset-value: becomes 16843009, not 1
    cudaMemset(counts, 1, n * sizeof(int));
    countUp<<<1, n>>>(counts);
    // next: warning memset-value: becomes -1, not 2147483647
    cudaMemset(counts, INT_MAX, n * sizeof(int));
    last(counts, n);
#endif
    cudaMemset(gain, 42, n * sizeof(float)); // it is replaced unread
    ramp<<<1, n>>>(gain);
    printf("%g", last(gain, n));
    cudaMemset(gain, 0.0f, n * sizeof(float));
    printf(" %g", last(gain, n));
    cudaMemset(counts, -1, n * sizeof(int));
    printf(" %.0f", last(counts, n));
    cudaMemset(counts, 0x3f, n * sizeof(int));
    printf(" %.0f", last(counts, n));
    cudaMemset(counts, 0x3f3f3f3f, n * sizeof(int));
    printf(" %.0f", last(counts, n));
    cudaMemset(counts, 127, n * sizeof(int));
    printf(" %.0f\n", last(counts, n));
    cudaFree(gain);
    cudaFree(counts);
}

void elementTypes() {
    const int n = 8;
    float* d;
    cudaMalloc(&d, n * sizeof(float));
    ramp<<<1, n>>>(d);
#ifdef FIXED
    float whole[n], wide[n], one, small[n] = {1, 2, 3};
#else
    int whole[n], one, small[n] = {1, 2, 3};
    double wide[n];
#endif
    // next: warning element-type: float values are copied into an array of int
    cudaMemcpy(whole, d, sizeof whole, cudaMemcpyDeviceToHost);
    // next: warning element-type: used there as int values
    cudaMemcpy(&one, d, sizeof one, cudaMemcpyDeviceToHost);
    // next: error element-type: one float takes 4 bytes and one double takes 8
    cudaMemcpy(wide, d, n * sizeof(float), cudaMemcpyDeviceToHost);
    unsigned bits[n];
    unsigned char bytes[n * 4];
    cudaMemcpy(bits, d, sizeof bits, cudaMemcpyDeviceToHost);
    cudaMemcpy(bytes, d, sizeof bytes, cudaMemcpyDeviceToHost);
    printf("%d %d %d %x %d\n", (int)whole[1], (int)one, (int)wide[n - 1], bits[0], bytes[3]);
    // next: warning element-type: int values are copied into an array of float
    cudaMemcpy(d, small, sizeof small, cudaMemcpyHostToDevice);
    bump<<<1, n>>>(d);

    // The same memory now holds ints, on purpose.
    cudaMemset(d, 0, n * sizeof(int));
    countUp<<<1, n>>>((int*)d);
    int counts[n];
    cudaMemcpy(counts, d, sizeof counts, cudaMemcpyDeviceToHost);
    printf("%d\n", counts[3]);
    cudaFree(d);
}

void directions() {
    const int n = 8;
    float *d, *h = new float[n], *spare = new float[n];
    cudaMalloc(&d, n * sizeof(float));
    for (int round = 0; round < 3; ++round) {
        cudaMemcpy(d, spare, n * sizeof(float), cudaMemcpyHostToDevice); // needless, but harmless
        ramp<<<1, n>>>(d);
    }
    if (fixed) {
        cudaMemcpy(h, d, n * sizeof(float), cudaMemcpyDeviceToHost);
    } else {
        // next: error copy-direction: Swap the two pointers
        cudaMemcpy(d, h, n * sizeof(float), cudaMemcpyHostToDevice);
    }
    printf("%g\n", h[2]);
    delete[] h;
    delete[] spare;
    cudaFree(d);
}

// Each chunk has as many bytes as the whole has elements.
void quarters(size_t chunkBytes, bool backwards) {
    const int each = 16, n = 4 * each;
    float *host, *device;
    cudaMallocHost(&host, n * sizeof(float));
    cudaMalloc(&device, n * sizeof(float));
    for (int round = 0; round < 2; ++round) {
        for (int i = 0; i < n; ++i) {
            host[i] = round;
        }
        for (int turn = 0; turn < 4; ++turn) {
            const int at = (backwards ? 3 - turn : turn) * each;
            cudaMemcpy(device + at, host + at, chunkBytes, cudaMemcpyHostToDevice);
            bump<<<1, each>>>(device + at);
            cudaMemcpy(host + at, device + at, chunkBytes, cudaMemcpyDeviceToHost);
        }
        printf("%g %g\n", host[0], host[n - 1]);
    }
    cudaFree(device);
    cudaFreeHost(host);
}

int main() {
    quarters(64, false);
    quarters(64, true);
    memsets();
    elementTypes();
    directions();
    tables();
    rowByRow();
}
