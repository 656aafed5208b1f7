// cudaMalloc's output argument is a field of a struct on the device.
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

struct List {
    int n;
    int* items;
};

__global__ void fill(List* list) {
    list->items[threadIdx.x] = threadIdx.x * 3;
}

int main() {
    List* d_list;
    List list = {8, nullptr};
    CHECK(cudaMalloc(&d_list, sizeof(List)));
#ifdef FIXED
    CHECK(cudaMalloc(&list.items, 8 * sizeof(int)));
#else
    CHECK(cudaMalloc(&d_list->items, 8 * sizeof(int))); // expect: error host-touches-device
#endif
    CHECK(cudaMemcpy(d_list, &list, sizeof list, cudaMemcpyHostToDevice));
    fill<<<1, 8>>>(d_list);
    int out[8];
    CHECK(cudaMemcpy(out, list.items, sizeof out, cudaMemcpyDeviceToHost));
    printf("%d\n", out[7]);
    cudaFree(list.items);
    cudaFree(d_list);
    return 0;
}
