// Positions are updated in the launch that still reads them.
#include <cstdio>

struct Body {
    float x, speed;
};

__global__ void step(Body* bodies, int n) {
    float force = 0;
    for (int j = 0; j < n; ++j) {
        const Body other = bodies[j]; // expect: error race
        force += other.x;
    }
#ifdef FIXED
    bodies[threadIdx.x].speed += force;
#else
    bodies[threadIdx.x].x += force;
#endif
}

int main() {
    Body* bodies;
    cudaMallocManaged(&bodies, 4 * sizeof(Body));
    for (int i = 0; i < 4; ++i) {
        bodies[i] = {1.0f * i, 0};
    }
    step<<<1, 4>>>(bodies, 4);
    cudaDeviceSynchronize();
    printf("%g\n", bodies[0].speed);
    cudaFree(bodies);
    return 0;
}
