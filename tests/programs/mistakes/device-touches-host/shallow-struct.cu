// A struct is copied to the device with its host pointer inside.
#include <cstdio>

struct Series {
    int n;
    float* values;
};

__global__ void total(const Series* s, float* out) {
    float sum = 0;
    int n = s->n;
    for (int i = 0; i < n; ++i) {
        sum += s->values[i]; // expect: error device-touches-host
    }
    *out = sum;
}

int main() {
    Series s = {6, new float[6]{1, 2, 3, 4, 5, 6}};
    Series* d_s;
    float *d_values, *d_out;
    cudaMalloc(&d_s, sizeof s);
    cudaMalloc(&d_values, 6 * sizeof(float));
    cudaMalloc(&d_out, sizeof(float));
    cudaMemcpy(d_values, s.values, 6 * sizeof(float), cudaMemcpyHostToDevice);
    Series copy = s;
#ifdef FIXED
    copy.values = d_values;
#endif
    cudaMemcpy(d_s, &copy, sizeof copy, cudaMemcpyHostToDevice);
    total<<<1, 1>>>(d_s, d_out);
    float out = 0;
    cudaMemcpy(&out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    printf("%g\n", out);
    cudaFree(d_s);
    cudaFree(d_values);
    cudaFree(d_out);
    delete[] s.values;
    return 0;
}
