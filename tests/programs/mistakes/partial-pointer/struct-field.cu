// A struct's pointer field is patched with the size of what it points to.
#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t status = (call);                                                               \
        if (status != cudaSuccess) {                                                               \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status));                \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

struct Bag {
    int n;
    int* items;
};

__global__ void fill(Bag* bag) {
    if (threadIdx.x < bag->n) {
        bag->items[threadIdx.x] = 2 * threadIdx.x;
    }
}

int main() {
    Bag bag = {6, NULL};
    Bag* d_bag;
    int* items;
    CHECK(cudaMalloc(&d_bag, sizeof(Bag)));
    CHECK(cudaMalloc(&items, 6 * sizeof(int)));
    CHECK(cudaMemcpy(d_bag, &bag, sizeof(Bag), cudaMemcpyHostToDevice));
#ifdef FIXED
    cudaMemcpy(&d_bag->items, &items, sizeof(int*), cudaMemcpyHostToDevice);
#else
    cudaMemcpy(&d_bag->items, &items, sizeof(int), // expect: error partial-pointer
               cudaMemcpyHostToDevice);
#endif
    fill<<<1, 8>>>(d_bag);
    int out[6];
    CHECK(cudaMemcpy(out, items, sizeof out, cudaMemcpyDeviceToHost));
    printf("%d\n", out[5]);
    cudaFree(items);
    cudaFree(d_bag);
    return 0;
}
