// Three-byte pixels are read as words.
#include <cstdint>
#include <cstdio>

__global__ void greens(const uint8_t* rgb, unsigned* out) {
    const uint8_t* p = rgb + 3 * threadIdx.x;
#ifdef FIXED
    uint32_t pixel = p[0] | p[1] << 8 | p[2] << 16;
#else
    uint32_t pixel = *(const uint32_t*)p; // expect: error misaligned
#endif
    out[threadIdx.x] = pixel >> 8 & 255;
}

int main() {
    uint8_t rgb[16];
    for (int i = 0; i < 16; ++i) {
        rgb[i] = i * 10;
    }
    uint8_t* d_rgb;
    unsigned* d_out;
    unsigned out[4] = {};
    cudaMalloc(&d_rgb, sizeof rgb);
    cudaMalloc(&d_out, sizeof out);
    cudaMemcpy(d_rgb, rgb, sizeof rgb, cudaMemcpyHostToDevice);
    greens<<<1, 4>>>(d_rgb, d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    printf("%u\n", out[3]);
    cudaFree(d_rgb);
    cudaFree(d_out);
    return 0;
}
