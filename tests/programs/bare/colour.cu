#define CHANNELS 3

__global__ void colorToGrey(unsigned char* Pout, unsigned char* Pin, int width, int height) {
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col >= width || row >= height) {
        return;
    }
    int pixel = (row * width + col) * CHANNELS;
    Pout[row * width + col] = (Pin[pixel] + 2 * Pin[pixel + 1] + Pin[pixel + 2]) / 4;
}

__global__ void luma(const uchar4* image, uint8_t* grey, int numPixels) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < numPixels) {
        grey[i] = (image[i].x + 2 * image[i].y + image[i].z) / 4;
    }
}

struct Pixel {
    unsigned char r, g, b;
};

__global__ void swapRedAndBlue(const Pixel* in, Pixel* out, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h) {
        out[y * w + x] = {in[y * w + x].b, in[y * w + x].g, in[y * w + x].r};
    }
}

__global__ void reverseChannels(const uint8_t* in, uint8_t* out, int w, int h, int channels) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    for (int c = 0; x < w && y < h && c < channels; ++c) {
        out[(y * w + x) * channels + c] = in[(y * w + x) * channels + channels - 1 - c];
    }
}
