// Thrust's vectors as owners of memory for the program's own kernels.
#include <cstdio>
#include <list>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <vector>

struct Particle {
    char kind;
    double mass;
};

__global__ void scale(float* values, int count, float factor) {
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count) {
        values[index] *= factor;
    }
}

int main() {
    thrust::host_vector<float> host(100);
    for (int index = 0; index < 100; ++index) {
        host[index] = index;
    }
    thrust::device_vector<float> values = host;
    scale<<<1, 128>>>(thrust::raw_pointer_cast(values.data()), values.size(), 2);
    host = values;
    printf("%g %g\n", host[1], host[99]);

    values[0] = 7;
    values[1] += values[0];
    values[2] = values[1];
    values.push_back(5);
    values.erase(values.begin() + 3);
    values.resize(120, 1);
    std::cout << values[2] << ' ' << values[3] << ' ' << values[99] << ' ' << values.back() << '\n';

    const std::list<int> listed{3, 1, 4};
    thrust::device_vector<float> converted(listed.begin(), listed.end());
    std::vector<double> wide(3);
    thrust::copy(converted.begin(), converted.end(), wide.begin());
    thrust::copy(values.begin(), values.begin() + 3, std::ostream_iterator<float>(std::cout, " "));
    std::cout << wide[2] << '\n';

    thrust::device_vector<Particle> particles(4, Particle{'e', 0.5});
    const Particle last = particles[3];
    const thrust::device_ptr<float> loose = thrust::device_malloc<float>(25);
    thrust::copy(host.begin(), host.begin() + 25, loose);
    printf("%c %g %g\n", last.kind, last.mass, static_cast<float>(loose[24]));
    thrust::device_free(loose);
}
