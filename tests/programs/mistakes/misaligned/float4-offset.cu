// A float4 is loaded from an offset that is not a multiple of four floats.
#include <cstdio>
#include <numeric>
#include <vector>

__global__ void sum4(const float* v, float* out) {
    float4 q = reinterpret_cast<const float4*>(v)[threadIdx.x]; // expect: error misaligned
    out[threadIdx.x] = q.x + q.y + q.z + q.w;
}

int main() {
    std::vector<float> v(24);
    std::iota(v.begin(), v.end(), 0.0f);
    float *d_v, *d_out;
    cudaMalloc(&d_v, 24 * sizeof(float));
    cudaMalloc(&d_out, 4 * sizeof(float));
    cudaMemcpy(d_v, v.data(), 24 * sizeof(float), cudaMemcpyHostToDevice);
#ifdef FIXED
    const int skip = 4;
#else
    const int skip = 2;
#endif
    sum4<<<1, 4>>>(d_v + skip, d_out);
    cudaMemcpy(v.data(), d_out, 4 * sizeof(float), cudaMemcpyDeviceToHost);
    printf("%g\n", v[3]);
    cudaFree(d_v);
    cudaFree(d_out);
    return 0;
}
