// Every address mode and filter, in one, two and three dimensions, for floats and for bytes.
#include <cstdio>
#include <cstring>

constexpr int samples = 12;
__managed__ float found[samples];

__global__ void sample(cudaTextureObject_t texture, int dimensions, float3 scale) {
    const int i = threadIdx.x;
    const float x = (i * 0.23f - 0.71f) * scale.x, y = (1.37f - i * 0.17f) * scale.y;
    const float z = (i * 0.11f - 0.13f) * scale.z;
    if (dimensions == 1) {
        found[i] = tex1D<float>(texture, x);
    }
    if (dimensions == 2) {
        tex2D(&found[i], texture, x, y);
    }
    if (dimensions == 3) {
        found[i] = tex3D<float>(texture, x, y, z);
    }
    if (dimensions == 4) {
        found[i] = tex1DLayered<float>(texture, x, i - 4);
    }
}

template <class T>
void tryModes(int dimensions, cudaTextureReadMode readMode) {
    T texels[2][3][5];
    for (int i = 0; i < 30; ++i) {
        texels[i / 15][i / 5 % 3][i % 5] = i * 37 % 101;
    }
    const size_t rows = dimensions == 2 || dimensions == 3 ? 3 : 0, slices = dimensions > 2 ? 2 : 0;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaArray* array;
    cudaMalloc3DArray(&array, &format, {5, rows, slices}, dimensions == 4 ? cudaArrayLayered : 0);
    cudaMemcpy3DParms copy = {0};
    copy.srcPtr = make_cudaPitchedPtr(texels, 5 * sizeof(T), 5, 3);
    copy.dstArray = array;
    copy.extent = {5, rows ? rows : 1, slices ? slices : 1};
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);

    struct cudaResourceDesc resource;
    memset(&resource, 0, sizeof resource);
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    for (int mode = 0; mode < 16; ++mode) {
        struct cudaTextureDesc how;
        memset(&how, 0, sizeof how);
        for (auto& axis : how.addressMode) {
            axis = cudaTextureAddressMode(mode % 4);
        }
        how.normalizedCoords = mode / 4 % 2;
        how.filterMode = mode < 8 ? cudaFilterModePoint : cudaFilterModeLinear;
        how.readMode = readMode;
        how.borderColor[0] = sizeof(T) == 4 ? -8 : 0;
        cudaTextureObject_t texture = 0;
        cudaCreateTextureObject(&texture, &resource, &how, NULL);
        sample<<<1, samples>>>(texture, dimensions,
                               how.normalizedCoords ? float3{1, 1, 1} : float3{5, 3, 2});
        cudaDeviceSynchronize();
        printf("%d %2d:", dimensions, mode);
        for (float value : found) {
            printf(" %.3f", value);
        }
        printf("\n");
        cudaDestroyTextureObject(texture);
    }
    cudaFreeArray(array);
}

int main() {
    for (int dimensions = 1; dimensions <= 4; ++dimensions) {
        tryModes<float>(dimensions, cudaReadModeElementType);
    }
    tryModes<unsigned char>(2, cudaReadModeNormalizedFloat);
    puts(cudaGetErrorName(cudaGetLastError()));
}
