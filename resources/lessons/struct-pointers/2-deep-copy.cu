// Scale a signal that is kept in a struct.
#include <cstdio>

#define COUNT 5

struct Signal {
    int count;
    float gain;
    float* samples;
};

__global__ void amplify(Signal* signal) {
    int i = threadIdx.x;
    if (i < signal->count)
        signal->samples[i] *= signal->gain;
}

int main() {
    Signal sound = {COUNT, 10, new float[COUNT]};
    for (int i = 0; i < COUNT; i++)
        sound.samples[i] = i + 1;

    const size_t bytes = COUNT * sizeof(float);
    Signal twin = sound;
    cudaMalloc(&twin.samples, bytes);
    cudaMemcpy(twin.samples, sound.samples, bytes,
               cudaMemcpyHostToDevice);
    Signal* d_sound;
    cudaMalloc(&d_sound, sizeof(Signal));
    cudaMemcpy(d_sound, &twin, sizeof(Signal),
               cudaMemcpyHostToDevice);

    amplify<<<1, COUNT>>>(d_sound);

    cudaMemcpy(sound.samples, twin.samples, bytes,
               cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (int i = 0; i < COUNT; i++)
        wrong += sound.samples[i] != 10 * (i + 1);

    cudaFree(twin.samples);
    cudaFree(d_sound);
    delete[] sound.samples;

    cudaError_t error = cudaGetLastError();
    printf("%d wrong, %s\n", wrong, cudaGetErrorString(error));
    return wrong > 0 || error != cudaSuccess;
}
