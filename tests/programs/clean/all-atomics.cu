// Every atomic function, used so that the order does not matter.
#include <cstdio>

struct Cells {
    int add, sub, low, high, bitAnd, bitOr, bitXor, exchanged, winners;
    unsigned inc, dec, highest;
    unsigned long long wide, wideHigh;
    long long wideLow;
    float real, swapped;
    double precise;
};

__global__ void update(Cells* c) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&c->add, t);
    atomicSub(&c->sub, 2);
    atomicMin(&c->low, 10 - t);
    atomicMax(&c->high, t);
    atomicAnd(&c->bitAnd, ~(1 << t % 8));
    atomicOr(&c->bitOr, 1 << t % 12);
    atomicXor(&c->bitXor, t * t);
    if (atomicCAS(&c->exchanged, 0, t + 1) == 0) {
        atomicAdd_system(&c->winners, 1);
    }
    atomicInc(&c->inc, 9);
    atomicDec(&c->dec, 9);
    atomicMax(&c->highest, 0x80000000u + t);
    atomicAdd(&c->wide, 1ull << 33);
    atomicMax(&c->wideHigh, (unsigned long long)t << 40);
    atomicMin(&c->wideLow, -(long long)t);
    atomicAdd(&c->real, 0.25f);
    atomicExch(&c->swapped, 2.5f);
    atomicAdd(&c->precise, t * 0.5);
}

int main() {
    Cells* c;
    cudaMallocManaged(&c, sizeof(Cells));
    *c = Cells{};
    c->bitAnd = 0xfff;
    update<<<2, 37>>>(c);
    cudaDeviceSynchronize();
    printf("%d %d %d %d %x %x %x %d\n", c->add, c->sub, c->low, c->high, c->bitAnd, c->bitOr,
           c->bitXor, c->winners);
    printf("%u %u %x %llu %llu %lld\n", c->inc, c->dec, c->highest, c->wide, c->wideHigh,
           c->wideLow);
    printf("%g %g %g\n", c->real, c->swapped, c->precise);
    cudaFree(c);
    return 0;
}
