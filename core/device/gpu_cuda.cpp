#include "core/base/error.h"
#include "core/base/sizes.h"
#include "core/device/gpu.h"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <bit>
#include <fmt/core.h>

namespace strideview {
namespace {

Status fromCuda(cudaError_t error) {
    return static_cast<Status>(error);
}

cudaMemcpyKind toCuda(CopyKind kind) {
    return static_cast<cudaMemcpyKind>(kind);
}

cudaExtent toCuda(Extent extent) {
    return {extent.widthBytes, extent.rows, extent.slices};
}

cudaPitchedPtr toCuda(PitchedPointer pointer) {
    return {pointer.pointer, pointer.pitchBytes, pointer.widthBytes, pointer.rowsPerSlice};
}

cudaMemcpy3DParms arrayCopy(TexelExtent extent, CopyKind kind) {
    cudaMemcpy3DParms parameters{};
    parameters.extent = {extent.columns, extent.rows, extent.layers};
    parameters.kind = toCuda(kind);
    return parameters;
}

/// Up to four channels of up to 32 bits. The runtime refuses the sizes that no format has.
cudaChannelFormatDesc unsignedChannels(std::size_t texelBytes) {
    const auto bits = [texelBytes](std::size_t channel) {
        const std::size_t rest = texelBytes - std::min(texelBytes, 4 * channel);
        return 8 * static_cast<int>(std::min<std::size_t>(rest, channel < 3 ? 4 : 8));
    };
    return {bits(0), bits(1), bits(2), bits(3), cudaChannelFormatKindUnsigned};
}

class CudaDevice final : public Device {
public:
    /// No allocation from malloc() or mallocPitch() is smaller than `leastBytes`.
    explicit CudaDevice(DeviceInfo info, std::size_t leastBytes = 0)
        : m_info(std::move(info)), m_leastBytes(leastBytes) {}

    [[nodiscard]] const DeviceInfo& info() const override { return m_info; }

    [[nodiscard]] std::size_t freeBytes() const override {
        std::size_t available = 0;
        std::size_t total = 0;
        return cudaMemGetInfo(&available, &total) == cudaSuccess ? available : 0;
    }

    [[nodiscard]] StatusText describe(Status status) const override {
        const auto error = static_cast<cudaError_t>(status);
        return {cudaGetErrorName(error), cudaGetErrorString(error)};
    }

    Status malloc(void** pointer, std::size_t bytes) override {
        return fromCuda(cudaMalloc(pointer, std::max(bytes, m_leastBytes)));
    }

    Status mallocPitch(void** pointer, std::size_t* pitchBytes, std::size_t widthBytes,
                       std::size_t rows) override {
        if (m_leastBytes > 0 && widthBytes > 0) {
            rows = std::max(rows, m_leastBytes / roundUp(widthBytes, deviceAlignment) + 1);
        }
        return fromCuda(cudaMallocPitch(pointer, pitchBytes, widthBytes, rows));
    }

    Status malloc3D(PitchedPointer* pointer, Extent extent) override {
        cudaPitchedPtr result{};
        const cudaError_t error =
            cudaMalloc3D(pointer != nullptr ? &result : nullptr, toCuda(extent));
        if (pointer != nullptr) {
            *pointer = {result.ptr, result.pitch, result.xsize, result.ysize};
        }
        return fromCuda(error);
    }

    Status mallocHost(void** pointer, std::size_t bytes) override {
        return fromCuda(cudaMallocHost(pointer, bytes));
    }

    Status free(void* pointer) override { return fromCuda(cudaFree(pointer)); }
    Status freeHost(void* pointer) override { return fromCuda(cudaFreeHost(pointer)); }

    Status memcpy(void* to, const void* from, std::size_t bytes, CopyKind kind) override {
        return fromCuda(cudaMemcpy(to, from, bytes, toCuda(kind)));
    }

    Status memcpy2D(void* to, std::size_t toPitchBytes, const void* from,
                    std::size_t fromPitchBytes, std::size_t widthBytes, std::size_t rows,
                    CopyKind kind) override {
        return fromCuda(
            cudaMemcpy2D(to, toPitchBytes, from, fromPitchBytes, widthBytes, rows, toCuda(kind)));
    }

    Status memcpy3D(PitchedPointer to, PitchedPointer from, Extent extent, CopyKind kind) override {
        cudaMemcpy3DParms parameters{};
        parameters.dstPtr = toCuda(to);
        parameters.srcPtr = toCuda(from);
        parameters.extent = toCuda(extent);
        parameters.kind = toCuda(kind);
        return fromCuda(cudaMemcpy3D(&parameters));
    }

    Status memset(void* to, int byte, std::size_t bytes) override {
        return fromCuda(cudaMemset(to, byte, bytes));
    }

    Status synchronize() override { return fromCuda(cudaDeviceSynchronize()); }
    Status getLastError() override { return fromCuda(cudaGetLastError()); }

    Status mallocLayeredArray(void** array, std::size_t texelBytes, TexelExtent extent) override {
        const cudaChannelFormatDesc format = unsignedChannels(texelBytes);
        return fromCuda(cudaMalloc3DArray(reinterpret_cast<cudaArray_t*>(array), &format,
                                          {extent.columns, extent.rows, extent.layers},
                                          cudaArrayLayered));
    }

    Status freeArray(void* array) override {
        return fromCuda(cudaFreeArray(static_cast<cudaArray_t>(array)));
    }

    Status memcpyToArray(void* array, TexelIndex first, PitchedPointer from, TexelExtent extent,
                         CopyKind kind) override {
        cudaMemcpy3DParms parameters = arrayCopy(extent, kind);
        parameters.dstArray = static_cast<cudaArray_t>(array);
        parameters.dstPos = {first.column, first.row, first.layer};
        parameters.srcPtr = toCuda(from);
        return fromCuda(cudaMemcpy3D(&parameters));
    }

    Status memcpyFromArray(PitchedPointer to, void* array, TexelIndex first, TexelExtent extent,
                           CopyKind kind) override {
        cudaMemcpy3DParms parameters = arrayCopy(extent, kind);
        parameters.dstPtr = toCuda(to);
        parameters.srcArray = static_cast<cudaArray_t>(array);
        parameters.srcPos = {first.column, first.row, first.layer};
        return fromCuda(cudaMemcpy3D(&parameters));
    }

    Status createTextureObject(TextureObject* texture, void* array) override {
        cudaResourceDesc resource{};
        resource.resType = cudaResourceTypeArray;
        resource.res.array.array = static_cast<cudaArray_t>(array);
        cudaTextureDesc sampling{};
        std::ranges::fill(sampling.addressMode, cudaAddressModeClamp);
        sampling.filterMode = cudaFilterModePoint;
        sampling.readMode = cudaReadModeElementType;
        cudaTextureObject_t made = 0;
        const cudaError_t error = cudaCreateTextureObject(texture != nullptr ? &made : nullptr,
                                                          &resource, &sampling, nullptr);
        if (texture != nullptr) {
            *texture = made;
        }
        return fromCuda(error);
    }

    Status destroyTextureObject(TextureObject texture) override {
        return fromCuda(cudaDestroyTextureObject(texture));
    }

    Status mallocArray(void** array, std::size_t texelBytes, std::size_t columns,
                       std::size_t rows) override {
        const cudaChannelFormatDesc format = unsignedChannels(texelBytes);
        return fromCuda(
            cudaMallocArray(reinterpret_cast<cudaArray_t*>(array), &format, columns, rows));
    }

    Status memcpy2DToArray(void* array, const void* from, std::size_t fromPitchBytes,
                           std::size_t widthBytes, std::size_t rows, CopyKind kind) override {
        return fromCuda(cudaMemcpy2DToArray(static_cast<cudaArray_t>(array), 0, 0, from,
                                            fromPitchBytes, widthBytes, rows, toCuda(kind)));
    }

private:
    DeviceInfo m_info;
    std::size_t m_leastBytes;
};

std::string explain(cudaError_t error) {
    cudaGetLastError();
    if (int version = 0; cudaDriverGetVersion(&version) == cudaSuccess && version == 0) {
        return "no NVIDIA driver is installed";
    }
    if (error == cudaErrorInsufficientDriver) {
        return fmt::format("the NVIDIA driver is too old for CUDA {}", CUDART_VERSION / 1000);
    }
    return fmt::format("{} ({})", cudaGetErrorString(error), cudaGetErrorName(error));
}

GpuSurvey askDriver() {
    constexpr int turing = 75;
    GpuSurvey survey;
    int count = 0;
    cudaError_t error = cudaGetDeviceCount(&count);
    for (int index = 0; index < count && error == cudaSuccess; ++index) {
        cudaDeviceProp gpu{};
        error = cudaGetDeviceProperties(&gpu, index);
        if (error == cudaSuccess && index == 0 && gpu.major * 10 + gpu.minor < turing) {
            return {{}, fmt::format("{} is older than Turing (compute capability 7.5)", gpu.name)};
        }
        survey.gpus.push_back(
            {gpu.name, false, gpu.totalGlobalMem, fmt::format("{}.{}", gpu.major, gpu.minor)});
    }
    if (error == cudaSuccess) {
        error = cudaSetDevice(0); // makes the context, which a busy or full card refuses
    }
    return error == cudaSuccess ? survey : GpuSurvey{{}, explain(error)};
}

} // namespace

GpuSurvey surveyGpus() {
    static const GpuSurvey survey = askDriver();
    return survey;
}

std::unique_ptr<Device> openGpu() {
    const GpuSurvey survey = surveyGpus();
    if (survey.gpus.empty()) {
        throw Error("no GPU can be used: " + survey.obstacle);
    }
    return std::make_unique<CudaDevice>(survey.gpus.front());
}

std::unique_ptr<Device> openGpuForSharing() {
    constexpr std::size_t pageBytes = std::size_t{2} << 20;
    return std::make_unique<CudaDevice>(openGpu()->info(), pageBytes);
}

std::array<char, 64> sharingHandleOf(void* allocation) {
    cudaIpcMemHandle_t handle{};
    if (const cudaError_t error = cudaIpcGetMemHandle(&handle, allocation); error != cudaSuccess) {
        throw Error("device memory cannot be shared with another process here: " + explain(error));
    }
    return std::bit_cast<std::array<char, 64>>(handle);
}

} // namespace strideview
