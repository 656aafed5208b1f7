// Typical mistakes with Thrust.
#include <cstdio>
#include <string>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

struct AddTo {
    int* total;
    __device__ void operator()(int value) const {
        // next: error race: total
        *total += value;
    }
};

__global__ void increment(int* values) {
    // next: error use-after-free: grown
    ++values[threadIdx.x];
}

int main(int count, char** arguments) {
    const std::string alone = count > 1 ? arguments[1] : "";
    thrust::device_vector<int> values(40, 1), shorter(30), total(1);
    int* raw = thrust::raw_pointer_cast(values.data());
    int host[40] = {};
    // alone: raw
    if (alone == "raw") {
        // next: error host-touches-device: thrust::sort runs on the host
        thrust::sort(raw, raw + 40);
    }
    // alone: host
    if (alone == "host") {
        // next: error device-touches-host: host[0]
        return thrust::reduce(thrust::device, host, host + 40);
    }
    // alone: element
    if (alone == "element") {
        // next: error copy-overrun: values[40]
        return values[40];
    }
    // alone: stale
    if (alone == "stale") {
        thrust::device_vector<int> grown(4);
        int* before = grown.data().get();
        grown[0] = 1;
        grown.resize(400);
        increment<<<1, 4>>>(before);
        return 0;
    }
    // alone: unwritten
    if (alone == "unwritten") {
        int* fresh;
        cudaMalloc(&fresh, sizeof host);
        // next: error uninitialised: fresh
        printf("%d\n", thrust::reduce(thrust::device, fresh, fresh + 40));
        return cudaFree(fresh);
    }
    thrust::for_each(values.begin(), values.end(), AddTo{total.data().get()});
    // next: error out-of-bounds: shorter[30]
    thrust::transform(values.begin(), values.end(), shorter.begin(), thrust::negate<int>());
    // next: error out-of-bounds: the range of values
    thrust::sort_by_key(values.begin(), values.end(), shorter.begin());
}
