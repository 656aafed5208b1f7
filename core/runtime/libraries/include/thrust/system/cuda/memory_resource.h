// Where device_vector and its kin get their memory.
#pragma once
#pragma clang system_header

#include <strideview/thrust_memory.h>
#include <thrust/mr/host_memory_resource.h>
#include <thrust/mr/memory_resource.h>
#include <thrust/system/cuda/pointer.h>

namespace thrust::system::cuda {

template <strideview::MemoryKind kind, class Pointer>
class simulated_resource final : public mr::memory_resource<Pointer> {
public:
    Pointer do_allocate(std::size_t bytes, std::size_t = THRUST_MR_DEFAULT_ALIGNMENT) override {
        return Pointer(strideview::allocate(kind, bytes));
    }
    void do_deallocate(Pointer pointer, std::size_t, std::size_t) override {
        strideview::release(kind, pointer.get());
    }
};

using memory_resource =
    simulated_resource<strideview::MemoryKind::Device, thrust::cuda_cub::pointer<void>>;
using universal_memory_resource =
    simulated_resource<strideview::MemoryKind::Managed, thrust::cuda_cub::universal_pointer<void>>;
using universal_host_pinned_memory_resource =
    simulated_resource<strideview::MemoryKind::Pinned, thrust::cuda_cub::universal_pointer<void>>;

} // namespace thrust::system::cuda

namespace thrust::cuda {
using system::cuda::memory_resource;
using system::cuda::universal_host_pinned_memory_resource;
using system::cuda::universal_memory_resource;
} // namespace thrust::cuda
