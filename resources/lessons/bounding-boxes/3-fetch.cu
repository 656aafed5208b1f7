// Find the box around each tree node's points, and its split.
#include <cmath>
#include <cstdio>

#define LEAVES 2
#define LONGEST 4
const int NODES = 2 * LEAVES - 1; // in a binary tree

struct Split {
    int axis;
    float at;
};

__global__ void measure(float** lists, int* counts, float* ends) {
    int node = blockIdx.x, side = threadIdx.x;
    float* list = lists[node];
    float end = list[0];
    for (int i = 1; i < counts[node]; i++)
        end =
            side == 0 ? fminf(end, list[i]) : fmaxf(end, list[i]);
    ends[side * NODES + node] = end;
}

__global__ void split(float* boxes, Split* splits) {
    int node = threadIdx.x;
    float longest = -1;
    for (int axis = 0; axis < 3; axis++) {
        float low = boxes[2 * axis * NODES + node];
        float high = boxes[(2 * axis + 1) * NODES + node];
        if (high - low > longest) {
            longest = high - low;
            splits[node] = {axis, (low + high) / 2};
        }
    }
}

float coordinate(int axis, int node, int i) {
    return (5 * node + 3 * axis + (i + 1) * (axis + node + 4)) %
           13;
}

void upload(float* d_list, int axis, int node, int count) {
    static float list[LONGEST];
    for (int i = 0; i < count; i++)
        list[i] = coordinate(axis, node, i);
    cudaMemcpy(d_list, list, count * sizeof(float),
               cudaMemcpyHostToDevice);
}

// Works one node out again on the host, and compares.
bool isRight(int node, int count, float* boxes, Split found) {
    float longest = -1;
    Split best = {};
    for (int axis = 0; axis < 3; axis++) {
        float low = INFINITY, high = -INFINITY;
        for (int i = 0; i < count; i++) {
            low = fminf(low, coordinate(axis, node, i));
            high = fmaxf(high, coordinate(axis, node, i));
        }
        if (boxes[2 * axis * NODES + node] != low ||
            boxes[(2 * axis + 1) * NODES + node] != high)
            return false;
        if (high - low > longest) {
            longest = high - low;
            best = {axis, (low + high) / 2};
        }
    }
    return found.axis == best.axis && found.at == best.at;
}

int main() {
    int counts[NODES];
    float *x[NODES], *y[NODES], *z[NODES];
    for (int n = 0; n < NODES; n++) {
        counts[n] = LONGEST - n % LONGEST;
        cudaMalloc(&x[n], counts[n] * sizeof(float));
        cudaMalloc(&y[n], counts[n] * sizeof(float));
        cudaMalloc(&z[n], counts[n] * sizeof(float));
        upload(x[n], 0, n, counts[n]);
        upload(y[n], 1, n, counts[n]);
        upload(z[n], 2, n, counts[n]);
    }

    const size_t tableBytes = NODES * sizeof(float*);
    float **d_x, **d_y, **d_z;
    cudaMalloc(&d_x, tableBytes);
    cudaMalloc(&d_y, tableBytes);
    cudaMalloc(&d_z, tableBytes);
    cudaMemcpy(d_x, x, tableBytes, cudaMemcpyHostToDevice);
    cudaMemcpy(d_y, y, tableBytes, cudaMemcpyHostToDevice);
    cudaMemcpy(d_z, z, tableBytes, cudaMemcpyHostToDevice);
    int* d_counts;
    cudaMalloc(&d_counts, sizeof counts);
    cudaMemcpy(d_counts, counts, sizeof counts,
               cudaMemcpyHostToDevice);

    const size_t endBytes = 2 * NODES * sizeof(float);
    float *d_ends, *d_boxes;
    cudaMalloc(&d_ends, endBytes);
    cudaMalloc(&d_boxes, 3 * endBytes);
    for (int axis = 0; axis < 3; axis++) {
        float** table = axis == 0 ? d_x : axis == 1 ? d_y : d_z;
        measure<<<NODES, 2>>>(table, d_counts, d_ends);
        cudaMemcpy(d_boxes + 2 * axis * NODES, d_ends, endBytes,
                   cudaMemcpyDeviceToDevice);
    }
    Split* d_splits;
    cudaMalloc(&d_splits, NODES * sizeof(Split));
    split<<<1, NODES>>>(d_boxes, d_splits);

    Split splits[NODES] = {};
    cudaMemcpy(&splits, d_splits, sizeof splits,
               cudaMemcpyDeviceToHost);
    float* boxes = new float[6 * NODES];
    cudaMemcpy(&boxes, d_boxes, 3 * endBytes,
               cudaMemcpyDeviceToHost);

    int wrong = 0;
    for (int n = 0; n < NODES; n++) {
        for (int bound = 0; bound < 6; bound++)
            printf("%g ", boxes[bound * NODES + n]);
        printf("split at %c = %g\n", 'x' + splits[n].axis,
               splits[n].at);
        wrong += !isRight(n, counts[n], boxes, splits[n]);
        cudaFree(x[n]);
        cudaFree(y[n]);
        cudaFree(z[n]);
    }
    delete[] boxes;
    cudaFree(d_x);
    cudaFree(d_y);
    cudaFree(d_z);
    cudaFree(d_counts);
    cudaFree(d_ends);
    cudaFree(d_boxes);
    cudaFree(d_splits);

    cudaError_t error = cudaGetLastError();
    printf("%d wrong, %s\n", wrong, cudaGetErrorString(error));
    return wrong > 0 || error != cudaSuccess;
}
