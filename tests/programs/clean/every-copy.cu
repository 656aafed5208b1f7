// Every memset and copy in one, two and three dimensions, first blocking and then on a stream.
#include <cstdio>

const int width = 6, height = 3, depth = 2;

// Prints each slice of the volume as rows of letters.
void show(const char* title, cudaPitchedPtr volume) {
    char rows[depth * height][width];
    cudaMemcpy2D(rows, width, volume.ptr, volume.pitch, width, depth * height,
                 cudaMemcpyDeviceToHost);
    printf("%s:", title);
    for (int row = 0; row < depth * height; ++row) {
        printf(" %s%.6s", row == height ? "/ " : "", rows[row]);
    }
    printf("\n");
}

cudaMemcpy3DParms corner(char* letters, cudaPitchedPtr volume) {
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(letters, 3, 3, 3);
    copy.srcPos = make_cudaPos(1, 0, 0);
    copy.dstPtr = volume;
    copy.dstPos = make_cudaPos(4, 1, 0);
    copy.extent = make_cudaExtent(2, 2, depth);
    copy.kind = cudaMemcpyHostToDevice;
    return copy;
}

int main() {
    const cudaExtent extent = make_cudaExtent(width, height, depth);
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, extent);
    char* letters;
    cudaMallocHost(&letters, 26);
    for (int i = 0; i < 26; ++i) {
        letters[i] = 'a' + i;
    }
    const cudaMemcpy3DParms copy = corner(letters, volume);

    cudaMemset3D(volume, '3', extent);
    cudaMemset2D(volume.ptr, volume.pitch, '2', 4, 2);
    cudaMemset(volume.ptr, '1', 2);
    show("memsets", volume);
    cudaMemcpy3D(&copy);
    cudaMemcpy2D(volume.ptr, volume.pitch, letters + 18, 4, 3, 2, cudaMemcpyHostToDevice);
    cudaMemcpy(volume.ptr, letters + 25, 1, cudaMemcpyHostToDevice);
    show("copies", volume);

    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaMemset3DAsync(volume, '6', extent, stream);
    cudaMemset2DAsync(volume.ptr, volume.pitch, '5', 4, 2, stream);
    cudaMemsetAsync(volume.ptr, '4', 2, stream);
    show("async memsets", volume);
    cudaMemcpy3DAsync(&copy, stream);
    cudaMemcpy2DAsync(volume.ptr, volume.pitch, letters + 18, 4, 3, 2, cudaMemcpyHostToDevice,
                      stream);
    cudaMemcpyAsync(volume.ptr, letters + 25, 1, cudaMemcpyHostToDevice, stream);
    show("async copies", volume);

    cudaStreamDestroy(stream);
    cudaFreeHost(letters);
    cudaFree(volume.ptr);
    printf("%s\n", cudaGetErrorName(cudaGetLastError()));
    return 0;
}
