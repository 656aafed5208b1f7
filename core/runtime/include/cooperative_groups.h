// Stands in for NVIDIA's cooperative groups, for groups of up to one block and for the grid.
#pragma once
#pragma clang system_header

#include "cuda_runtime.h"

extern "C" {
__device__ bool __sv_is_cooperative();
/// Makes the block's next barrier one of the whole grid.
__device__ void __sv_widen_barrier(void* site);
}

namespace cooperative_groups {

__SV_DEVICE unsigned __sv_block_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__SV_DEVICE unsigned __sv_block_size() {
    return blockDim.x * blockDim.y * blockDim.z;
}

template <class T>
__SV_DEVICE unsigned long long __sv_bits(T value) {
    static_assert(sizeof(T) <= 8, "a warp compares at most 8 bytes at once");
    unsigned long long bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    return bits;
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

    /// The barrier is made in barrier_wait(), so the token has nothing to hold.
    struct arrival_token {};
    __SV_METHOD arrival_token barrier_arrive() const { return {}; }
    __SV_METHOD void barrier_wait(arrival_token&&) const { __syncthreads(); }

    __SV_METHOD static void sync() { __syncthreads(); }
    __SV_METHOD static unsigned thread_rank() { return __sv_block_rank(); }
    __SV_METHOD static unsigned num_threads() { return __sv_block_size(); }
    __SV_METHOD static unsigned size() { return __sv_block_size(); }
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
        // As on a GPU, a lane before the tile's first is read although it takes no part.
        if constexpr (__is_arithmetic(T) && sizeof(T) <= 8) {
            if (flipped % 32 >= size()) {
                const unsigned from = __sv_flipped_lane(flipped, size());
                __sv_sync_with(__lanes, value);
                return __sv_shuffled(__sv_value_of<T>(from), from);
            }
        }
        return shfl(value, thread_rank() ^ flipped);
    }
    __SV_METHOD int any(int predicate) const { return __any_sync(__lanes, predicate); }
    __SV_METHOD int all(int predicate) const { return __all_sync(__lanes, predicate); }
    __SV_METHOD unsigned ballot(int predicate) const {
        return __sv_ranks(__ballot_sync(__lanes, predicate));
    }
    template <class T>
    __SV_METHOD unsigned match_any(T value) const {
        return __sv_ranks(__match_any_sync(__lanes, __sv_bits(value)));
    }
    template <class T>
    __SV_METHOD unsigned match_all(T value, int& same) const {
        return __sv_ranks(__match_all_sync(__lanes, __sv_bits(value), &same));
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
    __SV_METHOD static unsigned thread_rank() { return __sv_lane() % Size; }
    __SV_METHOD static void sync() {
        __syncwarp(~0u >> (32 - Size) % 32 << __sv_lane() / Size * Size);
    }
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
    __SV_METHOD static dim3 thread_index() {
        return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                    blockIdx.z * blockDim.z + threadIdx.z);
    }
    __SV_METHOD static dim3 dim_threads() {
        return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
    }
    /// Only a cooperative launch makes it valid.
    __SV_METHOD bool is_valid() const { return __sv_is_cooperative(); }
    __SV_METHOD void sync() const {
        __sv_widen_barrier(__sv_site());
        __syncthreads();
    }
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
template <class Label>
__SV_DEVICE coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
    return coalesced_group(__match_any_sync(parent.__lanes, __sv_bits(label)));
}
__SV_DEVICE coalesced_group binary_partition(const coalesced_group& parent, bool predicate) {
    return coalesced_group(__match_any_sync(parent.__lanes, predicate), predicate, 2);
}
template <class Group>
__SV_DEVICE auto thread_rank(const Group& group) {
    return group.thread_rank();
}
template <class Group>
__SV_DEVICE auto group_size(const Group& group) {
    return group.num_threads();
}
template <class Group>
__SV_DEVICE void sync(const Group& group) {
    group.sync();
}
template <class Group>
__SV_DEVICE void synchronize(const Group& group) {
    group.sync();
}

} // namespace cooperative_groups
