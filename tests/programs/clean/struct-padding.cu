// Structs are written field by field, then copied whole with their padding.
#include <cstdio>
#include <vector>

struct Item {
    char tag;
    double weight;
    short count;
};

struct Pair {
    char tag;
    int value;
};

__global__ void make(Item* items, Pair* pairs) {
    items[threadIdx.x].tag = 'a' + threadIdx.x;
    items[threadIdx.x].weight = threadIdx.x * 1.5;
    items[threadIdx.x].count = threadIdx.x;
    pairs[threadIdx.x].tag = 'p';
    pairs[threadIdx.x].value = 10 * threadIdx.x;
}

__device__ int valueOf(Pair p) {
    return p.value;
}

__global__ void reverse(const Item* in, const Pair* pairs, Item* out) {
    Item item = in[threadIdx.x];
    item.count += valueOf(pairs[threadIdx.x]);
    out[blockDim.x - 1 - threadIdx.x] = item;
}

void show(Pair p) {
    printf("%c %d\n", p.tag, p.value);
}

int main() {
    Item *a, *b;
    Pair* p;
    cudaMalloc(&a, 4 * sizeof(Item));
    cudaMalloc(&b, 4 * sizeof(Item));
    cudaMalloc(&p, 4 * sizeof(Pair));
    make<<<1, 4>>>(a, p);
    reverse<<<1, 4>>>(a, p, b);
    std::vector<Item> items(4);
    Pair pairs[4];
    cudaMemcpy(items.data(), b, 4 * sizeof(Item), cudaMemcpyDeviceToHost);
    cudaMemcpy(pairs, p, sizeof pairs, cudaMemcpyDeviceToHost);
    for (Item item : items) {
        printf("%c %g %d\n", item.tag, item.weight, item.count);
    }
    show(pairs[3]);
    cudaFree(a);
    cudaFree(b);
    cudaFree(p);
    return 0;
}
