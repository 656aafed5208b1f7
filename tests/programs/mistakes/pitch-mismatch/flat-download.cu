// A pitched image is downloaded with one flat copy.
#include <cstdio>
#include <vector>

struct Image {
    unsigned char* pixels;
    size_t pitch;
    int w, h;
};

__global__ void paint(Image im) {
    im.pixels[blockIdx.x * im.pitch + threadIdx.x] = blockIdx.x + threadIdx.x;
}

std::vector<unsigned char> download(const Image& im) {
    std::vector<unsigned char> out(im.w * im.h);
#ifdef FIXED
    cudaMemcpy2D(out.data(), im.w, im.pixels, im.pitch, im.w, im.h, cudaMemcpyDeviceToHost);
#else
    cudaMemcpy(out.data(), im.pixels, out.size(), // expect: error pitch-mismatch
               cudaMemcpyDeviceToHost);
#endif
    return out;
}

int main() {
    Image im = {nullptr, 0, 20, 6};
    cudaMallocPitch(&im.pixels, &im.pitch, im.w, im.h);
    paint<<<im.h, im.w>>>(im);
    printf("%d\n", download(im).back());
    cudaFree(im.pixels);
    return 0;
}
