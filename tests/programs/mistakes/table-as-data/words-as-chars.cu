// An array of strings is uploaded through void* as if it held the letters.
#include <cstdio>
#include <cstdlib>
#include <cstring>

void upload(void* to, const void* from, size_t bytes) {
    cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice); // expect: error table-as-data
}

__global__ void initials(const char* words, char* out) {
    out[threadIdx.x] = words[threadIdx.x * 8];
}

int main() {
    char* words[3];
    const char* source[3] = {"red", "green", "blue"};
    for (int i = 0; i < 3; ++i) {
        words[i] = (char*)calloc(8, 1);
        strcpy(words[i], source[i]);
    }
    char *d_words, *d_out;
    cudaMalloc(&d_words, 3 * 8);
    cudaMalloc(&d_out, 3);
#ifdef FIXED
    for (int i = 0; i < 3; ++i) {
        upload(d_words + i * 8, words[i], 8);
    }
#else
    upload(d_words, words, 3 * 8);
#endif
    initials<<<1, 3>>>(d_words, d_out);
    char out[4] = {};
    cudaMemcpy(out, d_out, 3, cudaMemcpyDeviceToHost);
    puts(out);
    for (int i = 0; i < 3; ++i) {
        free(words[i]);
    }
    cudaFree(d_words);
    cudaFree(d_out);
    return 0;
}
