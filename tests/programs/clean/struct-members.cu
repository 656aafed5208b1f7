// Each thread copies whole bodies but uses only their positions, while their owners write speeds.
#include <cstdio>

struct Body {
    float3 position, speed;
};

__device__ float pull(Body from, Body to) {
    return to.position.x - from.position.x;
}

__global__ void accelerate(Body* bodies, int n) {
    const int i = threadIdx.x;
    float force = 0;
    for (int j = 0; j < n; ++j) {
        const Body other = bodies[j];
        force += pull(bodies[i], bodies[j]) + other.position.y;
    }
    bodies[i].speed.x += force;
}

struct Flags {
    unsigned low : 4, high : 4;
};

__global__ void setFlags(Flags* flags) {
    flags[threadIdx.x].low = threadIdx.x;
    flags[threadIdx.x].high = 1;
}

int main() {
    Body* bodies;
    Flags* flags;
    cudaMallocManaged(&bodies, 4 * sizeof(Body));
    cudaMallocManaged(&flags, 4 * sizeof(Flags));
    for (int i = 0; i < 4; ++i) {
        bodies[i] = {{1.0f * i, 1, 0}, {0, 0, 0}};
    }
    accelerate<<<1, 4>>>(bodies, 4);
    setFlags<<<1, 4>>>(flags);
    cudaDeviceSynchronize();
    printf("%g %u\n", bodies[0].speed.x, flags[3].low);
    cudaFree(bodies);
    cudaFree(flags);
    return 0;
}
