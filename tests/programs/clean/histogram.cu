// A histogram with a private copy for each block.
#include <iostream>
#include <string>

#define BINS 7

__global__ void histogram(const char* text, int n, unsigned* bins) {
    __shared__ unsigned mine[BINS];
    if (threadIdx.x < BINS) {
        mine[threadIdx.x] = 0;
    }
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
        int letter = text[i] - 'a';
        if (letter >= 0 && letter < 26) {
            atomicAdd(&mine[letter / 4], 1);
        }
    }
    __syncthreads();
    if (threadIdx.x < BINS) {
        atomicAdd(&bins[threadIdx.x], mine[threadIdx.x]);
    }
}

int main() {
    std::string text;
    for (int i = 0; i < 9; ++i) {
        text += "pack my box with five dozen liquor jugs ";
    }
    char* d_text;
    unsigned* d_bins;
    unsigned bins[BINS];
    cudaMalloc(&d_text, text.size());
    cudaMalloc(&d_bins, sizeof bins);
    cudaMemcpy(d_text, text.c_str(), text.size(), cudaMemcpyHostToDevice);
    cudaMemset(d_bins, 0, sizeof bins);
    histogram<<<3, 48>>>(d_text, text.size(), d_bins);
    cudaMemcpy(bins, d_bins, sizeof bins, cudaMemcpyDeviceToHost);
    for (int b = 0; b < BINS; ++b) {
        std::cout << char('a' + 4 * b) << ": " << bins[b] << "\n";
    }
    cudaFree(d_text);
    cudaFree(d_bins);
    return 0;
}
