// Textures over linear and pitched memory, surfaces, and each copy that takes a CUDA array.
#include <cstdio>

constexpr int width = 6, height = 4;

struct Texture {
    cudaTextureObject_t handle = 0;
    explicit Texture(const cudaResourceDesc& resource) {
        cudaTextureDesc how{};
        cudaCreateTextureObject(&handle, &resource, &how, nullptr);
    }
    ~Texture() { cudaDestroyTextureObject(handle); }
};

__device__ double fetchDouble(cudaTextureObject_t numbers, int index) {
    const int2 halves = tex1Dfetch<int2>(numbers, index);
    return __hiloint2double(halves.y, halves.x);
}

__global__ void showDoubles(cudaTextureObject_t numbers) {
    for (int i = -1; i < 5; ++i) {
        printf("%g ", fetchDouble(numbers, i));
    }
    printf("\n");
}

__global__ void brighten(cudaTextureObject_t photo, cudaSurfaceObject_t target) {
    const int x = threadIdx.x, y = threadIdx.y;
    uchar4 pixel = tex2D<uchar4>(photo, x + 1, y);
    pixel.x += tex2D<int>(photo, x, y - 1);
    surf2Dwrite(pixel, target, x * sizeof(uchar4), y);
}

__global__ void showEdges(cudaSurfaceObject_t image) {
    uchar4 inside;
    surf2Dread(&inside, image, 8, 1);
    surf2Dwrite(inside, image, 400, 1, cudaBoundaryModeZero);
    printf("%d %d %d\n", inside.x, surf2Dread<uchar4>(image, 400, 1, cudaBoundaryModeClamp).x,
           surf2Dread<uchar4>(image, 4, -1, cudaBoundaryModeZero).x);
}

void show(const uchar4* pixels) {
    for (int i = 0; i < width * height; ++i) {
        printf("%d%c", pixels[i].x, (i + 1) % width ? ' ' : '\n');
    }
}

int main() {
    const double numbers[4] = {0.5, -2, 1e100, 7};
    double* linear;
    cudaMalloc(&linear, sizeof numbers);
    cudaMemcpy(linear, numbers, sizeof numbers, cudaMemcpyHostToDevice);
    cudaResourceDesc flat{};
    flat.resType = cudaResourceTypeLinear;
    flat.res.linear.devPtr = linear;
    flat.res.linear.desc = cudaCreateChannelDesc(32, 32, 0, 0, cudaChannelFormatKindSigned);
    flat.res.linear.sizeInBytes = sizeof numbers;
    const Texture doubles(flat);
    showDoubles<<<1, 1>>>(doubles.handle);

    uchar4 pixels[width * height], *pitched;
    for (int i = 0; i < width * height; ++i) {
        pixels[i] = make_uchar4(i, 1, 2, 3);
    }
    const size_t row = width * sizeof(uchar4);
    size_t pitch;
    cudaMallocPitch(&pitched, &pitch, row, height);
    cudaMemcpy2D(pitched, pitch, pixels, row, row, height, cudaMemcpyHostToDevice);
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<uchar4>();
    cudaResourceDesc rows{};
    rows.resType = cudaResourceTypePitch2D;
    rows.res.pitch2D = {pitched, format, width, height, pitch};
    const Texture photo(rows);

    cudaArray_t image, twin;
    cudaMallocArray(&image, &format, width, height, cudaArraySurfaceLoadStore);
    cudaMallocArray(&twin, &format, width, height);
    cudaResourceDesc target{};
    target.resType = cudaResourceTypeArray;
    target.res.array.array = image;
    cudaSurfaceObject_t surface;
    cudaCreateSurfaceObject(&surface, &target);
    brighten<<<1, dim3(width, height)>>>(photo.handle, surface);
    showEdges<<<1, 1>>>(surface);
    cudaDeviceSynchronize();
    cudaMemcpy2DFromArray(pixels, row, image, 0, 0, row, height, cudaMemcpyDeviceToHost);
    show(pixels);

    cudaMemcpyToArray(twin, 0, 0, pixels, sizeof pixels, cudaMemcpyHostToDevice);
    cudaMemcpy2DArrayToArray(twin, 4, 1, image, 12, 2, 8, 2);
    cudaMemcpy2DToArrayAsync(twin, 16, 0, pitched, pitch, 8, 2, cudaMemcpyDeviceToDevice, 0);
    cudaMemcpyToArray(twin, 16, 2, pixels, 20, cudaMemcpyHostToDevice);
    cudaMemcpyFromArray(pixels, twin, 0, 0, sizeof pixels, cudaMemcpyDeviceToHost);
    show(pixels);

    cudaChannelFormatDesc known;
    cudaExtent extent;
    unsigned flags;
    cudaArrayGetInfo(&known, &extent, &flags, image);
    printf("%d bits, %zu x %zu x %zu, flags %u\n", known.w, extent.width, extent.height,
           extent.depth, flags);
    cudaDestroySurfaceObject(surface);
    cudaFreeArray(image);
    cudaFreeArray(twin);
    cudaFree(pitched);
    cudaFree(linear);
    puts(cudaGetErrorName(cudaGetLastError()));
}
