// The last float4 of each row reaches into padding, and its tail is not used.
#include <cstdio>
#include <vector>

__global__ void rowSums(const char* base, size_t pitch, int w, float* out) {
    const float4* row = (const float4*)(base + threadIdx.x * pitch);
    float sum = 0;
    for (int x = 0; x < w; x += 4) {
        float4 v = row[x / 4]; // expect: warning padding-access
        sum += v.x + v.y;
        if (x + 2 < w) {
            sum += v.z + v.w;
        }
    }
    out[threadIdx.x] = sum;
}

int main() {
#ifdef FIXED
    const int w = 8;
#else
    const int w = 6;
#endif
    const size_t line = w * sizeof(float);
    std::vector<float> m(w * 3, 1.5f);
    float *d, *d_out;
    size_t pitch;
    cudaMallocPitch(&d, &pitch, line, 3);
    cudaMalloc(&d_out, 3 * sizeof(float));
    cudaMemcpy2D(d, pitch, m.data(), line, line, 3, cudaMemcpyHostToDevice);
    rowSums<<<1, 3>>>((char*)d, pitch, w, d_out);
    float out[3];
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    printf("%g\n", out[2]);
    cudaFree(d);
    cudaFree(d_out);
    return 0;
}
