// Stands in for NVIDIA's cooperative groups, for groups of up to one block.
#pragma once
#pragma clang system_header

#include "cuda_runtime.h"

namespace cooperative_groups {

__SV_DEVICE unsigned __sv_block_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__SV_DEVICE unsigned __sv_block_size() {
    return blockDim.x * blockDim.y * blockDim.z;
}

/// A group is the lanes of one warp that are set in a mask. A mask of 0 stands for the whole block.
class thread_group {
public:
    __SV_METHOD explicit thread_group(unsigned lanes) : __lanes(lanes) {}

    __SV_METHOD unsigned num_threads() const {
        return __lanes ? __popc(__lanes) : __sv_block_size();
    }
    __SV_METHOD unsigned size() const { return num_threads(); }
    __SV_METHOD unsigned thread_rank() const {
        return __lanes ? __popc(__lanes & ((1u << __sv_lane()) - 1)) : __sv_block_rank();
    }
    __SV_METHOD void sync() const { __lanes ? __syncwarp(__lanes) : __syncthreads(); }

    /// Returns the lane of the group's member that has this rank.
    __SV_METHOD unsigned __sv_lane_of(unsigned rank) const {
        unsigned rest = __lanes;
        for (; rank > 0; --rank) {
            rest &= rest - 1;
        }
        return __ffs(rest) - 1;
    }

    unsigned __lanes;
};

class thread_block : public thread_group {
public:
    __SV_METHOD thread_block() : thread_group(0) {}

    __SV_METHOD static dim3 group_index() { return blockIdx; }
    __SV_METHOD static dim3 thread_index() { return threadIdx; }
    __SV_METHOD static dim3 group_dim() { return blockDim; }
    __SV_METHOD static dim3 dim_threads() { return blockDim; }
};

class coalesced_group : public thread_group {
public:
    __SV_METHOD explicit coalesced_group(unsigned lanes, unsigned rank = 0, unsigned count = 1)
        : thread_group(lanes), __rank(rank), __count(count) {}

    __SV_METHOD unsigned meta_group_rank() const { return __rank; }
    __SV_METHOD unsigned meta_group_size() const { return __count; }

    template <class T>
    __SV_METHOD T shfl(T value, unsigned rank) const {
        return __sv_shuffle(__lanes, value, __sv_lane_of(rank % size()));
    }
    template <class T>
    __SV_METHOD T shfl_up(T value, unsigned by) const {
        return shfl(value, thread_rank() - (thread_rank() >= by ? by : 0));
    }
    template <class T>
    __SV_METHOD T shfl_down(T value, unsigned by) const {
        return shfl(value, thread_rank() + (thread_rank() + by < size() ? by : 0));
    }
    template <class T>
    __SV_METHOD T shfl_xor(T value, unsigned flipped) const {
        return shfl(value, thread_rank() ^ flipped);
    }
    __SV_METHOD int any(int predicate) const { return __any_sync(__lanes, predicate); }
    __SV_METHOD int all(int predicate) const { return __all_sync(__lanes, predicate); }
    __SV_METHOD unsigned ballot(int predicate) const {
        return __sv_ranks(__ballot_sync(__lanes, predicate));
    }
    template <class T>
    __SV_METHOD unsigned match_any(T value) const {
        return __sv_ranks(__match_any_sync(__lanes, value));
    }
    template <class T>
    __SV_METHOD unsigned match_all(T value, int& same) const {
        return __sv_ranks(__match_all_sync(__lanes, value, &same));
    }

private:
    /// Converts a mask of lanes to a mask of ranks within this group.
    __SV_METHOD unsigned __sv_ranks(unsigned lanes) const {
        unsigned ranks = 0;
        for (unsigned rank = 0; rank < size(); ++rank) {
            ranks |= (lanes >> __sv_lane_of(rank) & 1) << rank;
        }
        return ranks;
    }

    unsigned __rank, __count;
};

__SV_DEVICE coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
    const unsigned rank = parent.thread_rank() / size;
    unsigned lanes = ~0u >> (32 - size) << __sv_lane() / size * size;
    if (parent.__lanes != 0) {
        lanes = 0;
        for (unsigned member = rank * size; member < min((rank + 1) * size, parent.size());
             ++member) {
            lanes |= 1u << parent.__sv_lane_of(member);
        }
    }
    return coalesced_group(lanes, rank, (parent.size() + size - 1) / size);
}

template <unsigned Size, class Parent = void>
class thread_block_tile : public coalesced_group {
    static_assert(Size <= 32, "Strideview lacks: tiles of more than 32 threads");

public:
    __SV_METHOD thread_block_tile(const coalesced_group& group) : coalesced_group(group) {}
    __host__ __device__ static constexpr unsigned size() { return Size; }
    __host__ __device__ static constexpr unsigned num_threads() { return Size; }
};

class grid_group {
public:
    __SV_METHOD static unsigned long long num_blocks() {
        return 1ull * gridDim.x * gridDim.y * gridDim.z;
    }
    __SV_METHOD static unsigned long long block_rank() {
        return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    __SV_METHOD static unsigned long long num_threads() { return num_blocks() * __sv_block_size(); }
    __SV_METHOD static unsigned long long size() { return num_threads(); }
    __SV_METHOD static unsigned long long thread_rank() {
        return block_rank() * __sv_block_size() + __sv_block_rank();
    }
    __SV_METHOD static dim3 block_index() { return blockIdx; }
    __SV_METHOD static dim3 dim_blocks() { return gridDim; }
    __SV_METHOD static dim3 group_dim() { return gridDim; }
    __device__ void sync() const
        __attribute__((unavailable("Strideview lacks: a barrier across the whole grid")));
};

__SV_DEVICE thread_block this_thread_block() {
    return {};
}
__SV_DEVICE grid_group this_grid() {
    return {};
}
__SV_DEVICE coalesced_group coalesced_threads() {
    return coalesced_group(__activemask());
}
__SV_DEVICE thread_block_tile<1> this_thread() {
    return coalesced_group(1u << __sv_lane());
}
template <unsigned Size, class Parent>
__SV_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
    return tiled_partition(parent, Size);
}
template <class Group>
__SV_DEVICE void sync(const Group& group) {
    group.sync();
}
template <class Group>
__SV_DEVICE void synchronize(const Group& group) {
    group.sync();
}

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

template <class T, class Operation>
__SV_DEVICE T reduce(const coalesced_group& group, T value, Operation operation) {
    return __sv_fold(group.__lanes, value, operation);
}
template <class T, class Operation = plus<T>>
__SV_DEVICE T inclusive_scan(const coalesced_group& group, T value, Operation operation = {}) {
    return __sv_fold(group.__lanes, value, operation, __sv_lane());
}
template <class T, class Operation = plus<T>>
__SV_DEVICE T exclusive_scan(const coalesced_group& group, T value, Operation operation = {}) {
    const T before = group.shfl_up(inclusive_scan(group, value, operation), 1);
    return group.thread_rank() == 0 ? T() : before;
}

} // namespace cooperative_groups
