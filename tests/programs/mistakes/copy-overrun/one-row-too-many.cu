// A 2-D download asks for more rows than the pitched block has.
#include <cstdio>
#include <numeric>
#include <vector>

int main() {
    const int w = 6, h = 4;
    const size_t line = w * sizeof(int);
    int* d;
    size_t pitch;
    cudaMallocPitch(&d, &pitch, line, h);
    cudaMemset2D(d, pitch, 0, line, h);
    std::vector<int> out(w * w, 1);
#ifdef FIXED
    cudaMemcpy2D(out.data(), line, d, pitch, line, h, cudaMemcpyDeviceToHost);
#else
    cudaMemcpy2D(out.data(), line, d, pitch, line, w, // expect: error copy-overrun
                 cudaMemcpyDeviceToHost);
#endif
    printf("%d\n", std::accumulate(out.begin(), out.end(), 0));
    cudaFree(d);
    return 0;
}
