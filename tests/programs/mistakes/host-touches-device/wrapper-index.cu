// A wrapper's operator[] reads the device buffer on the host.
#include <iostream>

template <typename T>
class DeviceArray {
public:
    explicit DeviceArray(int n) { cudaMalloc(&data_, n * sizeof(T)); }

    ~DeviceArray() { cudaFree(data_); }

    T* get() { return data_; }

    T operator[](int i) const {
#ifdef FIXED
        T value;
        cudaMemcpy(&value, data_ + i, sizeof(T), cudaMemcpyDeviceToHost);
        return value;
#else
        return data_[i]; // expect: error host-touches-device
#endif
    }

private:
    T* data_;
};

__global__ void halves(double* v) {
    v[threadIdx.x] = threadIdx.x / 2.0;
}

int main() {
    DeviceArray<double> a(12);
    halves<<<1, 12>>>(a.get());
    cudaDeviceSynchronize();
    std::cout << a[5] << "\n";
    return 0;
}
