// cuFFT in one to three dimensions: real and complex, in place, batched and strided.
#include <cstdio>
#include <cufft.h>
#include <vector>

template <class T>
T* upload(int count) {
    std::vector<T> values(count);
    for (int index = 0; index < count; ++index) {
        values[index] = index * index % 11 - 3;
    }
    T* device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemcpy(device, values.data(), count * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

// Prints a sum in which each place has a weight of its own, over rows that may have padding.
template <class T>
void print(const char* label, const T* device, int rows, int width, int pitch) {
    std::vector<T> values(rows * pitch);
    cudaMemcpy(values.data(), device, values.size() * sizeof(T), cudaMemcpyDeviceToHost);
    double sum = 0;
    for (int index = 0; index < rows * width; ++index) {
        sum += values[index / width * pitch + index % width] * (index % 5 + 1) / 8.0;
    }
    printf("%s %.2f\n", label, sum + 0.0013);
}

int main() {
    float* in = upload<float>(240);
    float* out = upload<float>(240);
    auto* complexIn = reinterpret_cast<cufftComplex*>(in);
    auto* complexOut = reinterpret_cast<cufftComplex*>(out);
    cufftHandle plan, back;

    cufftPlan1d(&plan, 10, CUFFT_C2C, 3);
    cufftExecC2C(plan, complexIn, complexOut, CUFFT_FORWARD);
    print("batch", out, 1, 60, 60);
    cufftExecC2C(plan, complexOut, complexOut, CUFFT_INVERSE);
    print("and back", out, 1, 60, 60);
    cufftDestroy(plan);

    cufftPlan2d(&plan, 4, 6, CUFFT_R2C);
    cufftPlan2d(&back, 4, 6, CUFFT_C2R);
    cufftExecR2C(plan, in, complexOut);
    print("real", out, 1, 32, 32);
    cufftExecC2R(back, complexOut, out + 100);
    print("and back", out + 100, 1, 24, 24);
    cufftExecR2C(plan, in + 200, complexIn + 100);
    print("in place", in + 200, 1, 32, 32);
    cufftExecC2R(back, complexIn + 100, in + 200);
    print("and back", in + 200, 4, 6, 8);
    cufftDestroy(plan);
    cufftDestroy(back);

    int length = 5;
    cufftPlanMany(&plan, 1, &length, &length, 4, 1, &length, 1, 5, CUFFT_C2C, 4);
    cufftExecC2C(plan, complexIn, complexOut, CUFFT_FORWARD);
    print("columns", out, 1, 40, 40);
    cufftDestroy(plan);

    int sizes[]{3, 4}, embedded[]{3, 6};
    cufftPlanMany(&plan, 2, sizes, embedded, 1, 18, sizes, 1, 12, CUFFT_C2C, 2);
    cufftExecC2C(plan, complexIn, complexOut, CUFFT_INVERSE);
    print("pitched stack", out, 1, 48, 48);
    cufftDestroy(plan);

    double* volume = upload<double>(30);
    double* spectrum = upload<double>(36);
    size_t workBytes;
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cufftCreate(&plan);
    cufftMakePlan3d(plan, 2, 3, 5, CUFFT_D2Z, &workBytes);
    cufftSetStream(plan, stream);
    cufftExecD2Z(plan, volume, reinterpret_cast<cufftDoubleComplex*>(spectrum));
    cudaStreamSynchronize(stream);
    print("volume", spectrum, 1, 36, 36);
    cufftDestroy(plan);
    cudaDeviceReset();
}
