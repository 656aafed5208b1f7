// A stack of complex images lies in a layered texture, and a kernel turns each by its own angle.
// One batched FFT then gives the spectra of them all.
#include <cstdio>
#include <cufft.h>
#include <vector>

constexpr int width = 16, height = 12, layers = 3;

__global__ void rotate(cudaTextureObject_t images, float2* turned, float step) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int layer = blockIdx.z;
    if (x >= width || y >= height) {
        return;
    }
    const float cosine = cosf(step * layer), sine = sinf(step * layer);
    const float dx = x + 0.5f - width / 2, dy = y + 0.5f - height / 2;
    const float u = dx * cosine + dy * sine + width / 2;
    const float v = dy * cosine - dx * sine + height / 2;
    turned[(layer * height + y) * width + x] = tex2DLayered<float2>(images, u, v, layer);
}

int main() {
    // Each image is a bar whose phase grows from left to right.
    std::vector<float2> images(layers * height * width);
    for (int layer = 0; layer < layers; ++layer) {
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                const float size = y >= 4 && y < 8 && x >= 2 && x < 14 ? layer + 1 : 0;
                images[(layer * height + y) * width + x] = {size * cosf(x / 4.f),
                                                            size * sinf(x / 4.f)};
            }
        }
    }

    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float2>();
    const cudaExtent extent = make_cudaExtent(width, height, layers);
    cudaArray_t stack;
    cudaMalloc3DArray(&stack, &format, extent, cudaArrayLayered);
    cudaMemcpy3DParms upload = {};
    upload.srcPtr = make_cudaPitchedPtr(images.data(), width * sizeof(float2), width, height);
    upload.dstArray = stack;
    upload.extent = extent;
    upload.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&upload);

    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = stack;
    cudaTextureDesc sampling = {};
    sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeBorder;
    sampling.filterMode = cudaFilterModeLinear;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);

    float2* turned;
    cudaMalloc(&turned, images.size() * sizeof(float2));
    rotate<<<dim3(2, 2, layers), dim3(8, 8)>>>(texture, turned, 0.6f);
    std::vector<float2> result(images.size());
    cudaMemcpy(result.data(), turned, result.size() * sizeof(float2), cudaMemcpyDeviceToHost);

    for (int layer = 0; layer < layers; ++layer) {
        double energy = 0;
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                const float2 value = result[(layer * height + y) * width + x];
                energy += value.x * value.x + value.y * value.y;
            }
        }
        const float2 sample = result[(layer * height + 5) * width + 7];
        printf("layer %d: energy %.2f, [5][7] = %.4f%+.4fi\n", layer, energy, sample.x, sample.y);
    }

    cufftComplex* spectra;
    cudaMalloc(&spectra, images.size() * sizeof(cufftComplex));
    cufftHandle plan;
    int size[] = {height, width};
    cufftPlanMany(&plan, 2, size, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, layers);
    cufftExecC2C(plan, turned, spectra, CUFFT_FORWARD);
    cudaMemcpy(result.data(), spectra, result.size() * sizeof(float2), cudaMemcpyDeviceToHost);
    for (int layer = 0; layer < layers; ++layer) {
        const float2 term = result[layer * height * width + 1];
        printf("spectrum %d: [0][1] = %.1f%+.1fi\n", layer, term.x, term.y);
    }

    cufftDestroy(plan);
    cudaFree(spectra);
    cudaDestroyTextureObject(texture);
    cudaFreeArray(stack);
    cudaFree(turned);
}
