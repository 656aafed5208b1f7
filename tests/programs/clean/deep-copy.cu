// Structs are copied with their host pointers, and each pointer field is then patched.
#include <cstdio>

struct Track {
    char tag;
    int n;
    double* samples;
    double sum;
};

__global__ void totals(Track* tracks) {
    Track& t = tracks[threadIdx.x];
    t.sum = 0;
    for (int i = 0; i < t.n; ++i) {
        t.sum += t.samples[i];
    }
}

int main() {
    const int count = 3;
    Track tracks[count];
    for (int k = 0; k < count; ++k) {
        tracks[k].tag = 'a' + k;
        tracks[k].n = k + 2;
        tracks[k].samples = new double[k + 2];
        for (int i = 0; i < k + 2; ++i) {
            tracks[k].samples[i] = i + 0.5;
        }
    }
    Track* d_tracks;
    cudaMalloc(&d_tracks, sizeof tracks);
    cudaMemcpy(d_tracks, tracks, sizeof tracks, cudaMemcpyHostToDevice);
    for (int k = 0; k < count; ++k) {
        double* samples;
        size_t bytes = tracks[k].n * sizeof(double);
        cudaMalloc(&samples, bytes);
        cudaMemcpy(samples, tracks[k].samples, bytes, cudaMemcpyHostToDevice);
        cudaMemcpy(&d_tracks[k].samples, &samples, sizeof samples, cudaMemcpyHostToDevice);
    }
    totals<<<1, count>>>(d_tracks);
    Track back[count];
    cudaMemcpy(back, d_tracks, sizeof back, cudaMemcpyDeviceToHost);
    for (int k = 0; k < count; ++k) {
        printf("%c %g\n", back[k].tag, back[k].sum);
        cudaFree(back[k].samples);
        delete[] tracks[k].samples;
    }
    cudaFree(d_tracks);
    return 0;
}
