#include "core/runtime/recorder/device_backend.h"

#include "core/runtime/check/call_rules.h"
#include "core/runtime/include/strideview/graph_api.h"
#include "core/runtime/include/strideview/runtime_api.h"

#include <bit>
#include <cstdio>
#include <sys/mman.h>
#include <unistd.h>

namespace strideview::runtime {

bool DeviceBackend::read(const TrackedAllocation& allocation, std::size_t offset,
                         std::span<std::byte> into) {
    return drain() &&
           cudaMemcpy(into.data(), std::bit_cast<const void*>(allocation.address + offset),
                      into.size(), cudaMemcpyDefault) == cudaSuccess;
}

bool DeviceBackend::deviceReaches(Address address) {
    cudaPointerAttributes attributes{};
    return cudaPointerGetAttributes(&attributes, std::bit_cast<const void*>(address)) ==
               cudaSuccess &&
           attributes.type != cudaMemoryTypeUnregistered;
}

std::size_t DeviceBackend::sharedLimitOf(const void* /*kernel*/) {
    return defaultSharedBytes;
}

bool DeviceBackend::drain() {
    // Waiting prints what the kernels have printed, earlier than the program itself would see it.
    static const int held = memfd_create("held output", MFD_CLOEXEC);
    std::fflush(stdout);
    const int output = dup(STDOUT_FILENO);
    dup2(held, STDOUT_FILENO);
    const cudaError_t status = cudaDeviceSynchronize();
    std::fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(output);
    if (const off_t bytes = lseek(held, 0, SEEK_CUR); bytes > 0) {
        std::string text(static_cast<std::size_t>(bytes), '\0');
        text.resize(static_cast<std::size_t>(
            std::max<ssize_t>(pread(held, text.data(), text.size(), 0), 0)));
        m_heldOutput += text;
        lseek(held, 0, SEEK_SET);
    }
    return status == cudaSuccess;
}

bool DeviceBackend::captures(cudaStream_t stream) {
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    return stream != nullptr && stream != cudaStreamLegacy &&
           cudaStreamIsCapturing(stream, &status) == cudaSuccess &&
           status != cudaStreamCaptureStatusNone;
}

void DeviceBackend::hostWaited() {
    std::fwrite(m_heldOutput.data(), 1, m_heldOutput.size(), stdout);
    m_heldOutput.clear();
}

} // namespace strideview::runtime
