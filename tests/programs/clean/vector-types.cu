// Vector types: their layout, whole loads and stores, and a user's operators.
#include <cstdio>

__host__ __device__ float4 operator+(float4 a, float4 b) {
    return make_float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

__global__ void mix(float* v, uchar4* pixels, int2* cells, double2* points) {
    uint3 t = threadIdx;
    dim3 size = blockDim;
    float4* quads = reinterpret_cast<float4*>(v);
    float4 q = __ldg(quads + t.x) + make_float4(1, 2, 3, 4);
    quads[size.x + t.x] = q;
    pixels[t.x] = make_uchar4(q.x, q.y, q.z, 255);
    cells[t.x] = make_int2(t.x, size.x);
    points[t.x] = {q.w / 2.0, -1.0};
}

int main() {
    float* v;
    uchar4* pixels;
    int2* cells;
    double2* points;
    cudaMallocManaged(&v, 32 * sizeof(float));
    cudaMallocManaged(&pixels, 4 * sizeof(uchar4));
    cudaMallocManaged(&cells, 4 * sizeof(int2));
    cudaMallocManaged(&points, 4 * sizeof(double2));
    for (int i = 0; i < 16; ++i) {
        v[i] = i;
    }
    mix<<<1, 4>>>(v, pixels, cells, points);
    cudaDeviceSynchronize();
    printf("%g %d %d %g\n", v[31], pixels[3].z, cells[3].x * cells[3].y, points[3].x);
    printf("%zu %zu %zu %zu %zu %zu\n", sizeof(float3), alignof(float3), alignof(float4),
           alignof(int2), alignof(short4), alignof(char4));
    cudaFree(v);
    cudaFree(pixels);
    cudaFree(cells);
    cudaFree(points);
    return 0;
}
