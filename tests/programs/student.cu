// The benchmark's 60-line program: a typical first attempt at smoothing an image.
#include <iostream>
#include <vector>

template <class T>
class Pitched {
public:
    Pitched(int width, int height) : width(width), height(height) {
        cudaMallocPitch(&data, &pitch, width * sizeof(T), height);
    }
    ~Pitched() { cudaFree(data); }

    void upload(const std::vector<T>& values) {
        const size_t row = width * sizeof(T);
        cudaMemcpy2D(data, pitch, values.data(), row, row, height, cudaMemcpyHostToDevice);
    }

    std::vector<T> download() const {
        std::vector<T> values(width * height);
        const size_t row = width * sizeof(T);
        cudaMemcpy2D(values.data(), row, data, pitch, row, height, cudaMemcpyDeviceToHost);
        return values;
    }

    T* data = nullptr;
    size_t pitch = 0;
    int width, height;
};

__global__ void smooth(const float* in, float* out, size_t pitch, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    const float* row = (const float*)((const char*)in + y * pitch);
    const float sum = row[max(x - 1, 0)] + row[x] + row[min(x + 1, width - 1)];
    out[y * width + x] = sum / 3;
}

int main() {
    const int width = 40, height = 30;
    std::vector<float> image(width * height);
    for (int i = 0; i < width * height; ++i) {
        image[i] = i % 7;
    }

    Pitched<float> in(width, height), out(width, height);
    in.upload(image);
    const dim3 block(16, 16);
    const dim3 grid((width + 15) / 16, (height + 15) / 16);
    smooth<<<grid, block>>>(in.data, out.data, in.pitch, width, height);

    double total = 0;
    for (float value : out.download()) {
        total += value;
    }
    std::cout << "total " << total << std::endl;
    return 0;
}
