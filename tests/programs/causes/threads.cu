// Fences, atomics, barriers, shuffles and shared arrays that are nearly right, and ones that are.
#include <atomic>
#include <cstdio>

#ifdef FIXED
constexpr bool fixed = true;
#else
constexpr bool fixed = false;
#endif

__device__ void lock(int* word) {
    while (atomicCAS(word, 0, 1) != 0) {
    }
    __threadfence();
}

__device__ void unlock(int* word) {
    __threadfence();
    atomicExch(word, 0);
}

__global__ void unfenced(int* d) {
    lock(d);
    // next: error race: No fence follows the write
    d[1] += 1;
    if (fixed) {
        __threadfence();
    }
    atomicExch(d, 0);
}

// The last block to take a ticket reads what the others have written.
__global__ void blockFence(int* d) {
    d[2 + blockIdx.x] = 7;
    fixed ? __threadfence() : __threadfence_block();
    if (atomicAdd(d, 1) == 1) {
        // next: error race: A block's fence does not publish
        d[1] = d[2] + d[3];
    }
}

__global__ void blockAtomic(int* d) {
    // next: error race: Use the atomic without _block
    atomicAdd_block(d + (fixed ? blockIdx.x : 0), 1);
    atomicAdd(d + 2, 1);
}

__global__ void afterUnlock(int* word) {
    volatile int* d = word;
    lock(word);
    d[1] = d[1] + 1;
    if (!fixed) {
        unlock(word);
    }
    // next: error race: Volatile writes race
    d[2] = d[1];
    if (fixed) {
        unlock(word);
    }
}

__global__ void withoutLock(int* word) {
    volatile int* d = word;
    if (fixed || blockIdx.x == 0) {
        lock(word);
    }
    // next: error race: Volatile writes race
    d[1] += 3;
    if (fixed || blockIdx.x == 0) {
        unlock(word);
    }
}

// A ticket lock is handed on with a volatile store after the fence.
__global__ void ticketLock(int* d) {
    volatile int* serving = d + 2;
    const int ticket = atomicAdd(d, 1);
    while (*serving != ticket) {
    }
    __threadfence();
    d[1] += 5;
    __threadfence();
    *serving = ticket + 1;
}

__global__ void atomicAndVolatile(int* d) {
    if (blockIdx.x == 0) {
        atomicAdd(d + 1, 5);
    } else {
        // next: error race: safe only among other atomics
        *(volatile int*)(d + (fixed ? 2 : 1)) = 9;
    }
}

__global__ void guardedAtomic(int* d) {
    const int mine = blockIdx.x * 32 + threadIdx.x + 1;
    // next: warning race: A plain read races with other threads' atomics
    if (fixed || d[1] < mine) {
        atomicMax(d + 1, mine);
    }
}

__global__ void equalValues(int* d) {
    __shared__ int part[64];
    part[threadIdx.x] = 0;
    __syncthreads();
    part[threadIdx.x] = threadIdx.x < 4 ? 3 : 0;
    if (fixed) {
        __syncthreads();
    }
    if (threadIdx.x < 32) {
        // next: warning race: Call __syncthreads() between
        d[threadIdx.x] = part[threadIdx.x] + part[threadIdx.x + 32];
    }
}

__global__ void nextRound(int* d) {
    __shared__ int tile[64];
    for (int round = 1; round < 3; ++round) {
        tile[threadIdx.x] = round;
        __syncthreads();
        // next: error race: only within one round
        d[threadIdx.x] += tile[63 - threadIdx.x];
        if (fixed) {
            __syncthreads();
        }
    }
}

__global__ void barrierUnderIf(int* d, int n) {
    __shared__ int s[64];
    const int t = threadIdx.x;
    s[t] = t;
    if (fixed) {
        __syncthreads();
    }
    if (t < n && n > 0) {
        if (!fixed) {
            // next: warning barrier-divergence: a condition that differs
            __syncthreads();
        }
        d[t] = s[n - 1 - t];
    }
}

// The conditions round these barriers are the same in all threads that have not returned.
__global__ void uniformConditions(int* d, int n) {
    __shared__ int s[64];
    const int t = threadIdx.x;
    s[t] = t;
    for (int round = 0; round < 4; ++round) {
        if (round >= 2 || n == 0) {
            __syncthreads();
        }
        if (t >= n - round) {
            return;
        }
    }
    if (n > 0) {
        if (t == 0) {
            return;
        }
        __syncthreads();
        d[t] = s[t - 1];
    }
}

__device__ int warpSum(int value) {
    for (int step = 16; step > 0; step /= 2) {
        // next: warning warp-mask: its last warp has only 18 lanes
        value += __shfl_down_sync(0xffffffff, value, step);
    }
    return value;
}

__global__ void shortWarp(int* d, int n) {
    const int sum = warpSum(threadIdx.x < n ? 1 : 0);
    if (threadIdx.x % 32 == 0) {
        atomicAdd(d + 1, sum);
    }
}

__global__ void returnedLanes(int* d, int n) {
    if (!fixed && threadIdx.x >= n) {
        return;
    }
    // next: warning warp-mask: That lane has returned
    d[threadIdx.x] = __shfl_down_sync(0xffffffff, (int)threadIdx.x, 1);
}

// Upper lanes fetch from lanes that take no part, and nothing uses what they get.
__global__ void halfWarp(int* d, int n) {
    const int lane = threadIdx.x;
    if (lane >= 16) {
        return;
    }
    for (int round = 0; round < 2; ++round) {
        int sum = lane + round, most = lane;
        for (int step = 8; step > 0; step /= 2) {
            sum += __shfl_down_sync(0xffff, sum, step);
            most = max(most, __shfl_down_sync(0xffff, most, step));
        }
        d[lane] = __shfl_sync(0xffff, sum + most, 0);
    }
    const int next = __shfl_down_sync(0xffff, lane, 1);
    d[16 + lane] = lane + 1 < n ? next : 0;
    d[32 + lane] = next * (lane + 1 < n);
}

__global__ void outsideMask(int* d) {
    const unsigned mask = __ballot_sync(0xffffffff, threadIdx.x < 8);
    if (threadIdx.x < (fixed ? 8 : 9)) {
        // next: error warp-mask: which is lane 8, with the mask 0xff
        d[threadIdx.x] = __shfl_sync(mask, 4, 0);
    }
}

__global__ void twoArrays(int* d, int n) {
    extern __shared__ int keys[];
    extern __shared__ float weights[];
    const int t = threadIdx.x, after = fixed ? n : 0;
    keys[t] = t;
    // next: error shared-alias: keys and weights are the same memory
    weights[after + t] = 0.5f;
    __syncthreads();
    d[t] = keys[n - 1 - t] * weights[after + t];
}

// One name is used after the other, and then to see the other's bits.
__global__ void twoNamesInTurn(int* d, int n) {
    extern __shared__ int words[];
    extern __shared__ float reals[];
    const int t = threadIdx.x;
    words[t] = t;
    __syncthreads();
    const int other = words[n - 1 - t];
    __syncthreads();
    reals[t] = other;
    __syncthreads();
    d[t] = words[t] >> 23;
}

std::atomic<bool> finished;

void CUDART_CB finish(void*) {
    finished = true;
}

int* cells;

int* cleared() {
    cudaMalloc(&cells, 64 * sizeof(int));
    cudaMemset(cells, 0, 64 * sizeof(int));
    return cells;
}

void print() {
    int host[3];
    cudaMemcpy(host, cells, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %d %d\n", host[0], host[1], host[2]);
    cudaFree(cells);
}

int main() {
    for (auto kernel : {unfenced, blockFence, blockAtomic, afterUnlock, withoutLock, ticketLock,
                        atomicAndVolatile, guardedAtomic}) {
        kernel<<<2, 1>>>(cleared());
        print();
    }
    equalValues<<<1, 64>>>(cleared());
    print();
    nextRound<<<1, 64>>>(cleared());
    cudaFree(cells);
    barrierUnderIf<<<1, 64>>>(cleared(), 40);
    print();
    uniformConditions<<<1, 64>>>(cleared(), 40);
    print();
    shortWarp<<<1, fixed ? 64 : 50>>>(cleared(), 50);
    print();
    returnedLanes<<<1, 32>>>(cleared(), 20);
    print();
    halfWarp<<<1, 32>>>(cleared(), 16);
    print();
    outsideMask<<<1, 32>>>(cleared());
    print();
    twoArrays<<<1, 32, 64 * sizeof(int)>>>(cleared(), 32);
    print();
    twoNamesInTurn<<<1, 32, 32 * sizeof(int)>>>(cleared(), 32);
    print();

    // A callback can tell the host that the work before it is done.
    int* managed;
    cudaMallocManaged(&managed, 64 * sizeof(int));
    twoNamesInTurn<<<1, 32, 32 * sizeof(int)>>>(managed, 32);
    cudaLaunchHostFunc(0, finish, nullptr);
    while (!finished) {
    }
    printf("%d\n", managed[0]);
    cudaFree(managed);
}
