// Plain updates under a lock made of atomics and fences, across blocks and within a warp.
#include <cstdio>

struct Account {
    int lock, total, entries;
};

__device__ void deposit(Account* a, int amount) {
    bool done = false;
    while (!done) {
        if (atomicCAS(&a->lock, 0, 1) == 0) {
            __threadfence();
            a->total += amount;
            a->entries += 1;
            __threadfence();
            atomicExch(&a->lock, 0);
            done = true;
        }
    }
}

__global__ void everyThread(Account* a) {
    deposit(a, threadIdx.x);
}

__global__ void everyBlock(Account* a) {
    if (threadIdx.x == 0) {
        while (atomicExch(&a->lock, 1) != 0) {
        }
        __threadfence();
        a->total += 1000;
        __threadfence();
        atomicExch(&a->lock, 0);
    }
}

int main() {
    Account* d;
    cudaMalloc(&d, sizeof(Account));
    cudaMemset(d, 0, sizeof(Account));
    everyThread<<<2, 40>>>(d);
    everyBlock<<<6, 32>>>(d);
    Account a;
    cudaMemcpy(&a, d, sizeof a, cudaMemcpyDeviceToHost);
    printf("%d %d %d\n", a.lock, a.total, a.entries);
    cudaFree(d);
    return 0;
}
