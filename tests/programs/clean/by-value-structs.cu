// Arguments of many shapes are passed by value, and each thread changes its own copy.
#include <cstdio>

struct Small {
    char c;
    float f;
};

struct Mixed {
    double d;
    int i;
};

struct Large {
    int table[20];
    int* out;
    const char* hostName;
};

struct Empty {};

__device__ int sum(const Large& l) {
    int total = 0;
    for (int x : l.table) {
        total += x;
    }
    return total;
}

__global__ void use(Small s, Empty, bool flag, Mixed m, Large l, short k, float3 v, dim3 size) {
    l.table[0] = threadIdx.x;
    s.f += threadIdx.x;
    l.out[threadIdx.x] = sum(l) + s.c + (int)(s.f * m.d) + m.i + flag + k + (int)v.z + size.y;
}

int main() {
    Large l;
    for (int i = 0; i < 20; ++i) {
        l.table[i] = i;
    }
    l.hostName = "never followed";
    cudaMalloc(&l.out, 4 * sizeof(int));
    use<<<1, 4>>>(Small{3, 1.5f}, Empty{}, true, Mixed{2.0, 1000}, l, -7, make_float3(1, 2, 30),
                  dim3(5, 6));
    int out[4];
    cudaMemcpy(out, l.out, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d %d %d\n", out[0], out[3], l.table[0]);
    cudaFree(l.out);
    return 0;
}
