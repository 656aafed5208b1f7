// The host's table of device rows is given to cudaFree too.
#include <cstdio>
#include <cstdlib>

int main() {
    const int n = 3;
    char** rows = (char**)malloc(n * sizeof(char*));
    for (int y = 0; y < n; ++y) {
        cudaMalloc(&rows[y], 4);
        cudaMemset(rows[y], 'a' + y, 4);
    }
    char text[5] = {};
    cudaMemcpy(text, rows[2], 4, cudaMemcpyDeviceToHost);
    puts(text);
    for (int y = 0; y < n; ++y) {
        cudaFree(rows[y]);
    }
#ifdef FIXED
    free(rows);
#else
    cudaFree(rows); // expect: error bad-free
#endif
    return 0;
}
