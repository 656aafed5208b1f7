// Stands in for cooperative_groups/reduce.h and scan.h. Values are combined in the order in which a
// GPU does it, which decides how floats are rounded.
#pragma once
#pragma clang system_header

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define __SV_OPERATION(name, result)                                                               \
    template <class T>                                                                             \
    struct name {                                                                                  \
        __SV_METHOD T operator()(T a, T b) const {                                                 \
            return (result);                                                                       \
        }                                                                                          \
    };
__SV_OPERATION(plus, a + b)
__SV_OPERATION(less, b < a ? b : a)
__SV_OPERATION(greater, a < b ? b : a)
__SV_OPERATION(bit_and, (a & b))
__SV_OPERATION(bit_or, a | b)
__SV_OPERATION(bit_xor, a ^ b)

template <class T, class Operation = plus<T>>
__SV_DEVICE T inclusive_scan(const coalesced_group& group, T value, Operation operation = {}) {
    const unsigned rank = group.thread_rank();
    for (unsigned step = 1; step < group.size(); step *= 2) {
        const T earlier =
            __sv_fetch(group.__lanes, value, group.__sv_lane_of(rank >= step ? rank - step : rank));
        if (rank >= step) {
            value = operation(value, earlier);
        }
    }
    return value;
}

template <class T, class Operation = plus<T>>
__SV_DEVICE T exclusive_scan(const coalesced_group& group, T value, Operation operation = {}) {
    const T before = group.shfl_up(inclusive_scan(group, value, operation), 1);
    return group.thread_rank() == 0 ? T() : before;
}

template <class T, class Operation>
__SV_DEVICE T reduce(const coalesced_group& group, T value, Operation operation) {
    if constexpr (__is_integral(T) && sizeof(T) <= 8) {
        return __sv_fold(group.__lanes, value, operation);
    } else {
        const unsigned size = group.size(), first = __ffs(group.__lanes) - 1;
        if (__popc(size) != 1 || group.__lanes != ~0u >> (32 - size) << first / size * size) {
            return group.shfl(inclusive_scan(group, value, operation), size - 1);
        }
        for (unsigned flipped = size / 2; flipped > 0; flipped /= 2) {
            value = operation(value, __sv_fetch(group.__lanes, value, __sv_lane() ^ flipped));
        }
        return value;
    }
}

} // namespace cooperative_groups
