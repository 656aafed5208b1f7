// A table of strings is copied with sizeof(char).
#include <cstdio>
#include <cstring>

__global__ void lengths(char** words, int* out) {
    int n = 0;
    while (words[threadIdx.x][n]) {
        ++n;
    }
    out[threadIdx.x] = n;
}

int main() {
    const char* words[] = {"one", "three", "eleven"};
    const int n = 3;
    char** table = new char*[n];
    for (int i = 0; i < n; ++i) {
        cudaMalloc(&table[i], strlen(words[i]) + 1);
        cudaMemcpy(table[i], words[i], strlen(words[i]) + 1, cudaMemcpyHostToDevice);
    }
    char** d_table;
    int* d_out;
    cudaMalloc(&d_table, n * sizeof(char*));
    cudaMalloc(&d_out, n * sizeof(int));
#ifdef FIXED
    cudaMemcpy(d_table, table, n * sizeof(char*), cudaMemcpyHostToDevice);
#else
    cudaMemcpy(d_table, table, n * sizeof(char), // expect: error partial-pointer
               cudaMemcpyHostToDevice);
#endif
    lengths<<<1, n>>>(d_table, d_out);
    int out[n] = {};
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d %d %d\n", out[0], out[1], out[2]);
    for (int i = 0; i < n; ++i) {
        cudaFree(table[i]);
    }
    cudaFree(d_table);
    cudaFree(d_out);
    delete[] table;
    return 0;
}
