// Kernels allocate memory, use it at once and in a later launch, and free it.
#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Node {
    int value;
    Node* next;
};

__global__ void useAtOnce(int* sums) {
    const int count = threadIdx.x + 2;
    int* own = (int*)malloc(count * sizeof(int));
    memset(own, 0, count * sizeof(int));
    for (int i = 1; i < count; ++i) {
        own[i] = own[i - 1] + i;
    }
    atomicAdd(&own[0], own[count - 1]);
    sums[threadIdx.x] = own[0];
    free(own);
}

__global__ void shareInBlock(int* sums) {
    __shared__ float* row;
    if (threadIdx.x == 0) {
        row = new float[blockDim.x];
    }
    __syncthreads();
    row[threadIdx.x] = threadIdx.x * 10;
    __syncthreads();
    sums[threadIdx.x] += row[blockDim.x - 1 - threadIdx.x];
    __syncthreads();
    if (threadIdx.x == 0) {
        delete[] row;
    }
}

__global__ void buildLists(Node** lists) {
    Node* head = nullptr;
    for (int i = 0; i <= threadIdx.x; ++i) {
        head = new Node{100 * (i + 1), head};
    }
    lists[threadIdx.x] = head;
}

__global__ void drainLists(Node** lists, int* sums) {
    for (Node* node = lists[threadIdx.x]; node != nullptr;) {
        sums[threadIdx.x] += node->value;
        Node* next = node->next;
        delete node;
        node = next;
    }
}

int main() {
    int* sums;
    Node** lists;
    cudaMalloc(&sums, 4 * sizeof(int));
    cudaMalloc(&lists, 4 * sizeof(Node*));
    useAtOnce<<<1, 4>>>(sums);
    shareInBlock<<<1, 4>>>(sums);
    buildLists<<<1, 4>>>(lists);
    drainLists<<<1, 4>>>(lists, sums);
    int results[4];
    cudaMemcpy(results, sums, sizeof results, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", results[0], results[1], results[2], results[3]);
    cudaFree(sums);
    cudaFree(lists);
    return 0;
}
