// Thrust's sorts. Numbers in their usual order, for which none of the program's code has to run,
// are sorted by the simulator. One device thread runs any other sort.
#pragma once
#pragma clang system_header

#include <functional>
#include <strideview/thrust_launch.h>
#include <thrust/functional.h>

__SV_THRUST_SERIAL(is_sorted)
__SV_THRUST_SERIAL(is_sorted_until)

namespace thrust::strideview {

template <class Order, class Key>
inline constexpr bool ascends =
    std::is_same_v<Order, thrust::less<Key>> || std::is_same_v<Order, thrust::less<void>>;
template <class Order, class Key>
inline constexpr bool descends =
    std::is_same_v<Order, thrust::greater<Key>> || std::is_same_v<Order, thrust::greater<void>>;

/// `values` is an iterator, or nothing.
template <class Algorithm, class Keys, class Order, class... Values>
void sortFromHost(const char* function, Queue queue, Keys first, Keys last, Order order,
                  Values... values) {
    using Key = typename iterator_value<Keys>::type;
    if constexpr (std::is_pointer_v<PlainType<Keys>> && std::is_arithmetic_v<Key> &&
                  sizeof(Key) <= 8 && (ascends<Order, Key> || descends<Order, Key>) &&
                  (... && (std::is_pointer_v<PlainType<Values>> &&
                           std::is_trivially_copyable_v<typename iterator_value<Values>::type>))) {
        __cudaThrustSorting sorting{function,
                                    Plain<Keys>::of(first),
                                    static_cast<size_t>(last > first ? last - first : 0),
                                    std::is_floating_point_v<Key> ? 'f'
                                    : std::is_signed_v<Key>       ? 'i'
                                                                  : 'u',
                                    sizeof(Key),
                                    descends<Order, Key>};
        (..., (sorting.values = Plain<Values>::of(values),
               sorting.valueBytes = sizeof(typename iterator_value<Values>::type)));
        cuda_cub::throw_on_error(__cudaThrustSort(sorting, queue.stream, queue.waits), function);
    } else {
        strideview::launchSerial<void, Algorithm>(function, queue, first, last, values..., order);
    }
}

} // namespace thrust::strideview

// Thrust passes the overloads without an order on to these.
#define __SV_THRUST_SORT(name)                                                                     \
    __SV_THRUST_ALGORITHM(name)                                                                    \
    __SV_THRUST_ALGORITHM(name##_by_key)                                                           \
    template <class Policy, class Keys, class Order>                                               \
    __host__ __device__ void name(execution_policy<Policy>& policy, Keys first, Keys last,         \
                                  Order order) {                                                   \
        __SV_THRUST_EITHER(strideview::sortFromHost<serial_##name>(                                \
                               "thrust::" #name, strideview::queueOf(policy), first, last, order), \
                           strideview::runInThread<Policy>(serial_##name(), first, last, order));  \
    }                                                                                              \
    template <class Policy, class Keys, class Values, class Order>                                 \
    __host__ __device__ void name##_by_key(execution_policy<Policy>& policy, Keys first,           \
                                           Keys last, Values values, Order order) {                \
        __SV_THRUST_EITHER(strideview::sortFromHost<serial_##name##_by_key>(                       \
                               "thrust::" #name "_by_key", strideview::queueOf(policy), first,     \
                               last, order, values),                                               \
                           strideview::runInThread<Policy>(serial_##name##_by_key(), first, last,  \
                                                           values, order));                        \
    }

namespace thrust::cuda_cub {
__SV_THRUST_SORT(sort)
__SV_THRUST_SORT(stable_sort)
} // namespace thrust::cuda_cub

#undef __SV_THRUST_SORT
