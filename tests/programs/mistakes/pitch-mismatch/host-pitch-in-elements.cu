// The host's pitch is given in elements, so it is under the width.
#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t status = (call);                                                               \
        if (status != cudaSuccess) {                                                               \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status));                \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

int main() {
    const int w = 9, h = 3;
    const size_t line = w * sizeof(int);
    int* m = new int[w * h];
    for (int i = 0; i < w * h; ++i) {
        m[i] = i;
    }
    int* d;
    size_t pitch;
    CHECK(cudaMallocPitch(&d, &pitch, line, h));
#ifdef FIXED
    CHECK(cudaMemcpy2D(d, pitch, m, line, line, h, cudaMemcpyHostToDevice));
#else
    CHECK(cudaMemcpy2D(d, pitch, m, w, line, h, // expect: error pitch-mismatch
                       cudaMemcpyHostToDevice));
#endif
    int first;
    CHECK(cudaMemcpy(&first, (char*)d + 2 * pitch, sizeof first, cudaMemcpyDeviceToHost));
    printf("%d\n", first);
    CHECK(cudaFree(d));
    delete[] m;
    return 0;
}
