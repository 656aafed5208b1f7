// Calls that are taken for a wait and are none, and work in streams that nothing puts in order.
#include <chrono>
#include <cstdio>

#ifdef FIXED
constexpr bool fixed = true;
#else
constexpr bool fixed = false;
#endif

__global__ void set(int* cells, int value) {
    cells[blockIdx.x * blockDim.x + threadIdx.x] = value;
}
__global__ void add(int* cells, int value) {
    cells[blockIdx.x * blockDim.x + threadIdx.x] += value;
}
__global__ void copy(const int* from, int* to) {
    to[threadIdx.x] = from[threadIdx.x];
}
__global__ void tally(int* total) {
    atomicAdd(total, 1);
}
__global__ void setChannel(char* pixels, int channel) {
    pixels[(blockIdx.x * blockDim.x + threadIdx.x) * 4 + channel] = 1;
}

void CUDART_CB look(void* cell) {
    printf("callback %d\n", *(int*)cell);
}

void waitIfFixed() {
    if (fixed) {
        cudaDeviceSynchronize();
    }
}

void noWaits(cudaStream_t stream) {
    int *m, *d, *a, *b;
    cudaMallocManaged(&m, 5 * sizeof(int));
    cudaMalloc(&d, 2 * sizeof(int));
    cudaMemset(d, 0, 2 * sizeof(int));

    set<<<1, 1>>>(m, 1);
    cudaStreamQuery(0);
    waitIfFixed();
    // next: error missing-sync: Under WSL2
    printf("query %d\n", m[0]);

    set<<<1, 1, 0, stream>>>(m + 1, 2);
    cudaStreamSynchronize(fixed ? stream : cudaStreamPerThread);
    // next: error missing-sync: the kernel set
    printf("stream %d\n", m[1]);

    set<<<1, 1>>>(m + 2, 3);
    cudaMemcpy(d, d + 1, sizeof(int), cudaMemcpyDeviceToDevice);
    waitIfFixed();
    // next: error missing-sync: a copy within the device
    printf("copy %d\n", m[2]);

    set<<<1, 1>>>(m + 3, 4);
    cudaLaunchHostFunc(0, look, m + 3);
    waitIfFixed();
    // next: error missing-sync: a callback
    printf("host %d\n", m[3]);

    set<<<1, 1, 0, cudaStreamPerThread>>>(m + 4, 5);
    cudaStreamSynchronize(0);
    printf("default %d\n", m[4]);

    cudaMallocHost(&a, sizeof(int));
    cudaMallocHost(&b, sizeof(int));
    *a = 7;
    cudaMemcpyAsync(b, a, sizeof(int), cudaMemcpyHostToHost, stream);
    printf("pinned %d\n", *b);
    cudaFreeHost(a);
    cudaFreeHost(b);
    cudaFree(d);
    cudaFree(m);
}

void twoStreams(cudaStream_t first, cudaStream_t second, cudaStream_t apart) {
    const int n = 32, blocks = 256;
    int *large, *d, *e, *f, *g, *h, *pinned, plain[n];
    char* pixels;
    cudaMalloc(&large, blocks * n * sizeof(int));
    cudaMalloc(&pixels, blocks * n * 4);
    for (int** each : {&d, &e, &f, &g, &h}) {
        cudaMalloc(each, sizeof plain);
        cudaMemset(*each, 0, sizeof plain);
    }
    cudaMallocHost(&pinned, sizeof plain);
    cudaEvent_t done;
    cudaEventCreate(&done);
    const auto order = [&] {
        if (fixed) {
            cudaEventRecord(done, first);
            cudaStreamWaitEvent(second, done, 0);
        }
    };
    cudaDeviceSynchronize();

    set<<<blocks, n, 0, fixed ? first : apart>>>(large, 1);
    // next: error missing-sync: cudaStreamNonBlocking
    cudaMemcpy(plain, large + (blocks - 1) * n, sizeof plain, cudaMemcpyDeviceToHost);
    printf("%d\n", plain[n - 1]);

    set<<<1, n, 0, first>>>(d, 2);
    order();
    // next: error missing-sync: the kernel set on line
    add<<<1, n, 0, second>>>(d, 3);

    copy<<<1, n, 0, first>>>(e, f);
    order();
    // next: error missing-sync: may still be reading it
    set<<<1, n, 0, second>>>(e, 4);

    for (int i = 0; i < n; ++i) {
        pinned[i] = i;
    }
    cudaMemcpyAsync(g, pinned, sizeof plain, cudaMemcpyHostToDevice, first);
    order();
    // next: error missing-sync: while cudaMemcpyAsync on line
    add<<<1, n, 0, second>>>(g, 5);
    cudaDeviceSynchronize();

    // These share allocations, but no bytes, or only through atomics.
    set<<<1, n / 2, 0, first>>>(h, 6);
    set<<<1, n / 2 - 1, 0, second>>>(h + n / 2, 7);
    tally<<<1, n, 0, first>>>(h + n - 1);
    tally<<<1, n, 0, second>>>(h + n - 1);
    setChannel<<<blocks, n, 0, first>>>(pixels, 0);
    setChannel<<<blocks, n, 0, second>>>(pixels, 1);
    for (int* each : {d, g, h}) {
        cudaMemcpy(plain, each, sizeof plain, cudaMemcpyDeviceToHost);
        printf("%d %d\n", plain[0], plain[n - 1]);
    }
    for (int* each : {large, d, e, f, g, h}) {
        cudaFree(each);
    }
    cudaFree(pixels);
    cudaFreeHost(pinned);
}

void timing() {
    int* d;
    cudaMalloc(&d, sizeof(int));
    cudaEvent_t begin, end;
    cudaEventCreate(&begin);
    cudaEventCreate(&end);
    float time;
    cudaEventRecord(begin);
    set<<<1, 1>>>(d, 1);
    cudaEventRecord(end);
    while (cudaEventElapsedTime(&time, begin, end) != cudaSuccess) {
    }

    set<<<1, 1>>>(d, 2);
    cudaEventRecord(end);
    waitIfFixed();
    // next: error missing-sync: cudaErrorNotReady
    printf("%s\n", cudaGetErrorName(cudaEventElapsedTime(&time, begin, end)));

    const auto start = std::chrono::steady_clock::now();
    set<<<1, 1>>>(d, 3);
    waitIfFixed();
    // note: the clock is read on line
    printf("%d\n", std::chrono::steady_clock::now() >= start);
    cudaFree(d);
}

// A call that fails unnoticed is named by the finding that follows from it.
void failedCall() {
    int *d, result[4];
    cudaMalloc(&d, sizeof result);
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    if (!fixed) {
        cudaStreamDestroy(stream);
    }
    set<<<1, 4, 0, stream>>>(d, 8);
    // next: warning uninitialised: failed with cudaErrorInvalidResourceHandle
    cudaMemcpy(result, d, sizeof result, cudaMemcpyDeviceToHost);
    printf("%d\n", result[3]);
    puts(cudaGetErrorName(cudaGetLastError()));
    cudaFree(d);
}

int main() {
    cudaStream_t first, second, apart;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    failedCall();
    noWaits(first);
    twoStreams(first, second, apart);
    timing();
}
