// Thrust's algorithms with functors, lambdas, placeholders, fancy iterators and policies.
#include <cstdio>
#include <thrust/binary_search.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/inner_product.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

struct Saxpy {
    float a;
    __host__ __device__ float operator()(float x, float y) const { return a * x + y; }
};

struct Square {
    __host__ __device__ float operator()(float x) const { return x * x; }
};

struct LastDigitFirst {
    __device__ bool operator()(int a, int b) const { return a % 10 < b % 10; }
};

struct AddInto {
    template <class Tuple>
    __device__ void operator()(Tuple both) const {
        thrust::get<1>(both) += thrust::get<0>(both);
    }
};

__global__ void sumRows(const int* cells, int* sums) {
    const int* row = cells + 4 * threadIdx.x;
    sums[threadIdx.x] = thrust::reduce(thrust::device, row, row + 4);
}

template <class T>
void print(const char* label, const thrust::device_vector<T>& values, int count) {
    std::cout << label;
    for (int index = 0; index < count; ++index) {
        std::cout << ' ' << values[index];
    }
    std::cout << '\n';
}

int main() {
    using namespace thrust::placeholders;
    thrust::device_vector<float> x(300), y(300, 1);
    thrust::sequence(x.begin(), x.end());
    thrust::transform(x.begin(), x.end(), y.begin(), y.begin(), Saxpy{2});
    thrust::transform(y.begin(), y.end(), y.begin(), _1 - 4);
    thrust::for_each(thrust::make_zip_iterator(thrust::make_tuple(x.begin(), y.begin())),
                     thrust::make_zip_iterator(thrust::make_tuple(x.end(), y.end())), AddInto());
    print("y", y, 4);
    printf(
        "%g %g %g\n", thrust::reduce(x.begin(), x.end()),
        thrust::transform_reduce(x.begin(), x.begin() + 10, Square(), 0.F, thrust::plus<float>()),
        thrust::inner_product(x.begin(), x.begin() + 10, y.begin(), 0.F));
    thrust::sort(y.begin(), y.end(), thrust::greater<float>());
    printf("%g %g\n", static_cast<float>(y[0]), static_cast<float>(y[299]));

    thrust::device_vector<int> keys(40), order(40), kept(40);
    thrust::transform(thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(40),
                      keys.begin(), [] __host__ __device__(int index) { return index * 7 % 23; });
    thrust::sequence(order.begin(), order.end(), 100, -1);
    printf("largest at %d, %d odd\n",
           static_cast<int>(thrust::max_element(keys.begin(), keys.end()) - keys.begin()),
           static_cast<int>(thrust::count_if(keys.begin(), keys.end(), _1 % 2 == 1)));
    thrust::stable_sort_by_key(keys.begin(), keys.end(), order.begin());
    print("order", order, 6);
    const auto ends =
        thrust::reduce_by_key(keys.begin(), keys.end(), thrust::make_constant_iterator(1),
                              thrust::make_discard_iterator(), kept.begin());
    print("counts", kept, ends.second - kept.begin());
    keys.erase(thrust::unique(keys.begin(), keys.end()), keys.end());
    printf("%d\n",
           static_cast<int>(thrust::lower_bound(keys.begin(), keys.end(), 9) - keys.begin()));
    thrust::stable_sort(keys.begin(), keys.end(), LastDigitFirst());
    print("by digit", keys, 8);
    print("large", kept,
          thrust::copy_if(keys.begin(), keys.end(), kept.begin(), [] __device__(int key) {
              return key > 18;
          }) - kept.begin());

    int* raw;
    cudaStream_t stream;
    cudaMalloc(&raw, 8 * sizeof(int));
    cudaStreamCreate(&stream);
    thrust::fill(thrust::cuda::par.on(stream), raw, raw + 8, 3);
    thrust::exclusive_scan(thrust::device, raw, raw + 8, raw);
    sumRows<<<1, 2>>>(raw, kept.data().get());
    print("rows", kept, 2);
    cudaStreamDestroy(stream);
    cudaFree(raw);
}
