#include "kernels/interop_texture.h"

#include "core/base/error.h"
#include "kernels/paint_gpu.h"

#include <algorithm>
#include <cuda_gl_interop.h>
#include <fmt/core.h>
#include <span>
#include <utility>

namespace strideview {
namespace {

void requireInterop(cudaError_t error, const char* call) {
    if (error != cudaSuccess) {
        cudaGetLastError();
        throw Error(fmt::format("{} returned {}", call, cudaGetErrorName(error)));
    }
}

void requireDisplayOnThisGpu() {
    std::array<int, 16> devices{};
    unsigned count = 0;
    int current = 0;
    requireInterop(cudaGLGetDevices(&count, devices.data(), devices.size(), cudaGLDeviceListAll),
                   "cudaGLGetDevices");
    requireInterop(cudaGetDevice(&current), "cudaGetDevice");
    if (std::ranges::count(std::span(devices).first(count), current) == 0) {
        throw Error("another GPU drives the display");
    }
}

class CudaTexture final : public InteropTexture {
public:
    explicit CudaTexture(unsigned texture) {
        requireDisplayOnThisGpu();
        requireInterop(cudaGraphicsGLRegisterImage(&m_resource, texture, GL_TEXTURE_2D,
                                                   cudaGraphicsRegisterFlagsSurfaceLoadStore),
                       "cudaGraphicsGLRegisterImage");
    }

    ~CudaTexture() override {
        unmap();
        cudaGraphicsUnregisterResource(m_resource);
        cudaGetLastError();
    }

    void paint(ElementType type, const MatrixView& matrix, const Viewport& viewport) override {
        if (!std::exchange(m_mappedAhead, false)) {
            requireInterop(cudaGraphicsMapResources(1, &m_resource), "cudaGraphicsMapResources");
        }
        const cudaError_t painted = paintMapped(type, matrix, viewport);
        const cudaError_t unmapped = cudaGraphicsUnmapResources(1, &m_resource);
        requireInterop(painted, "painting the mapped texture");
        requireInterop(unmapped, "cudaGraphicsUnmapResources");
    }

    void mapAhead() override {
        m_mappedAhead = m_mappedAhead || cudaGraphicsMapResources(1, &m_resource) == cudaSuccess;
        cudaGetLastError();
    }

    void unmap() override {
        if (std::exchange(m_mappedAhead, false)) {
            cudaGraphicsUnmapResources(1, &m_resource);
            cudaGetLastError();
        }
    }

private:
    cudaError_t paintMapped(ElementType type, const MatrixView& matrix, const Viewport& viewport) {
        // The array may be a different one after each map.
        cudaResourceDesc array{};
        array.resType = cudaResourceTypeArray;
        cudaSurfaceObject_t surface = 0;
        cudaError_t error =
            cudaGraphicsSubResourceGetMappedArray(&array.res.array.array, m_resource, 0, 0);
        error = error != cudaSuccess ? error : cudaCreateSurfaceObject(&surface, &array);
        if (error != cudaSuccess) {
            return error;
        }
        error = launchPaintKernel(type, matrix, viewport, nullptr, surface);
        error = error != cudaSuccess ? error : cudaStreamSynchronize(nullptr);
        cudaDestroySurfaceObject(surface);
        return error;
    }

    cudaGraphicsResource_t m_resource = nullptr;
    bool m_mappedAhead = false;
};

} // namespace

std::unique_ptr<InteropTexture> InteropTexture::registerTexture(unsigned texture) {
    return std::make_unique<CudaTexture>(texture);
}

} // namespace strideview
