#include "kernels/images/image_textures.h"

#include "kernels/images/rotate_image.h"
#include "kernels/simulated_reach.h"

namespace strideview {
namespace {

/// The input is this texture, whatever its view says.
struct SimulatedImageReach : SimulatedReach {
    TextureObject texture;
};

template <class T>
const T* inputRow(const MatrixView& in, std::size_t /*slice*/, std::size_t row,
                  const SimulatedImageReach& reach) {
    const std::byte* texels =
        reach.device->textureRow(reach.texture, 0, row, in.columns * sizeof(T));
    if (texels == nullptr) {
        throw BadAccess();
    }
    return reinterpret_cast<const T*>(texels);
}

Status turnOnCpu(SimulatedDevice& device, ElementType type, const ImageTurn& turn) {
    const MatrixView& out = turn.out;
    const SimulatedImageReach reach{{&device}, turn.texture};
    return withTurnedType(type, [&]<class T>(T) {
        forEachOn(device, out.rows, out.rows * out.columns >= cellsWorthThreads,
                  [&](std::size_t row) {
                      const RotateRule<T, SimulatedImageReach> rule(out, out, turn.slice, row,
                                                                    reach, turn.arguments);
                      for (std::size_t column = 0; column < out.columns; ++column) {
                          static_cast<void>(rule.apply(column));
                      }
                  });
        return Status::Success;
    });
}

Status turnOn(Device& device, ElementType type, const ImageTurn& turn) {
    if (auto* simulated = dynamic_cast<SimulatedDevice*>(&device)) {
        return turnOnCpu(*simulated, type, turn);
    }
#ifdef STRIDEVIEW_GPU_IMAGES
    return launchImageTurn(type, turn);
#else
    return Status::NotSupported;
#endif
}

} // namespace

ImageTextures::ImageTextures(Device& device, const Shape& shape, ElementType type,
                             std::size_t& calls)
    : m_device(device), m_shape(shape), m_type(type), m_calls(calls), m_images(shape.slices) {
    try {
        for (Image& image : m_images) {
            void* array = nullptr;
            made(device.mallocArray(&array, elementBytes(type), shape.columns, shape.rows),
                 "cudaMallocArray");
            image.array = array;
            made(device.createTextureObject(&image.texture, array), "cudaCreateTextureObject");
        }
    } catch (...) {
        release();
        throw;
    }
}

void ImageTextures::upload(const MatrixView& host) {
    for (std::size_t slice = 0; slice < m_images.size(); ++slice) {
        made(m_device.memcpy2DToArray(m_images[slice].array, host.row<char>(slice, 0),
                                      host.pitchBytes, m_shape.columns * elementBytes(m_type),
                                      m_shape.rows, CopyKind::HostToDevice),
             "cudaMemcpy2DToArray");
    }
}

void ImageTextures::rotate(const MatrixView& out, const KernelArguments& arguments) {
    for (std::size_t slice = 0; slice < m_images.size(); ++slice) {
        made(turnOn(m_device, m_type, {m_images[slice].texture, out, slice, arguments}), "rotate");
    }
}

void ImageTextures::made(Status status, std::string_view call) {
    ++m_calls;
    check(m_device, status, call);
}

void ImageTextures::release() noexcept {
    for (const Image& image : m_images) {
        if (image.texture != 0) {
            ++m_calls;
            m_device.destroyTextureObject(image.texture);
        }
        if (image.array != nullptr) {
            ++m_calls;
            m_device.freeArray(image.array);
        }
    }
    m_device.getLastError();
}

} // namespace strideview
