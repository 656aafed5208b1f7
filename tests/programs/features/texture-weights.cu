// The rounding of filter weights, and of normalised coordinates.
#include <cstdio>

__global__ void sample(cudaTextureObject_t corners, cudaTextureObject_t blended,
                       cudaTextureObject_t nearest) {
    for (int k = 0; k < 24; ++k) {
        const int i = k != 0 ? k * 2731 + 64 : 8 * 256 + 16;
        const float4 blend = tex2D<float4>(corners, i % 256 / 256.f + .5f, i / 256 / 256.f + .5f);
        const float u = i / 65536.f * 1.0001f;
        printf("%.6f %.3f %.4f %g\n", blend.x, blend.y, tex2D<float>(blended, u, .25f),
               tex2D<float>(nearest, u, .25f));
    }
}

template <class T, int Width>
cudaTextureObject_t textureOf(const T (&texels)[2][Width], cudaTextureFilterMode filter,
                              bool normalised) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaResourceDesc resource = {};
    cudaMallocArray(&resource.res.array.array, &format, Width, 2);
    cudaMemcpy2DToArray(resource.res.array.array, 0, 0, texels, sizeof texels[0], sizeof texels[0],
                        2, cudaMemcpyDefault);
    cudaTextureDesc how = {{cudaAddressModeClamp}, filter};
    how.normalizedCoords = normalised;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &how, nullptr);
    return texture;
}

int main() {
    const float4 corners[2][2] = {{{.1f, 1e3f}, {.7f, .013f}}, {{-.33f, 3.3f}, {.9f, -77.7f}}};
    static float ramp[2][1000];
    for (int i = 0; i < 1000; ++i) {
        ramp[0][i] = ramp[1][i] = i;
    }
    sample<<<1, 1>>>(textureOf(corners, cudaFilterModeLinear, false),
                     textureOf(ramp, cudaFilterModeLinear, true),
                     textureOf(ramp, cudaFilterModePoint, true));
    cudaDeviceSynchronize();
    cudaDeviceReset();
}
