// A small program with Thrust's vectors, a kernel of its own and two algorithms.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

__global__ void square(float* values, int count) {
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count) {
        values[index] *= values[index];
    }
}

int main() {
    const int count = 1000;
    thrust::host_vector<float> host(count);
    for (int index = 0; index < count; ++index) {
        host[index] = index * 37 % 101;
    }
    thrust::device_vector<float> values = host;
    square<<<4, 256>>>(thrust::raw_pointer_cast(values.data()), count);
    thrust::sort(values.begin(), values.end());
    host = values;
    printf("%g %g\n", host[count / 2], thrust::reduce(values.begin(), values.end()));
}
