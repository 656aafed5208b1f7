// One field of a struct is copied, and a typed buffer is moved in chunks of bytes.
#include <cstdio>

struct Result {
    int count;
    float values[5];
};

__global__ void fill(Result* r) {
    r->count = 2;
    r->values[0] = 1.5f;
    r->values[1] = 2.5f;
}

__global__ void total(const int* v) {
    printf("%d\n", v[0] + v[2] + v[7]);
}

int main() {
    Result* d;
    cudaMalloc(&d, sizeof(Result));
    fill<<<1, 1>>>(d);
    Result r;
    cudaMemcpy(&r, d, sizeof(int), cudaMemcpyDeviceToHost);
    cudaMemcpy(r.values, d->values, r.count * sizeof(float), cudaMemcpyDeviceToHost);
    printf("%d %g\n", r.count, r.values[1]);
    int v[8] = {1, 2, 300000, 4, 5, 6, 7, 8};
    int* d_v;
    cudaMalloc(&d_v, sizeof v);
    for (size_t at = 0; at < sizeof v; at += 10) {
        size_t bytes = sizeof v - at < 10 ? sizeof v - at : 10;
        cudaMemcpy((char*)d_v + at, (char*)v + at, bytes, cudaMemcpyHostToDevice);
    }
    total<<<1, 1>>>(d_v);
    cudaDeviceSynchronize();
    cudaFree(d);
    cudaFree(d_v);
    return 0;
}
