#pragma once

#include "core/device/device.h"
#include "core/layout/matrix_view.h"
#include "kernels/kernel.h"

#include <vector>

namespace strideview {

/// Owns a 2-D CUDA array and a texture object for each slice of a stack. No table on the device
/// lists them, so every image takes a launch of its own. Failures throw an Error.
class ImageTextures {
public:
    /// `calls` goes up by one with every CUDA call, those of the destructor included.
    ImageTextures(Device& device, const Shape& shape, ElementType type, std::size_t& calls);
    ImageTextures(const ImageTextures&) = delete;
    ImageTextures& operator=(const ImageTextures&) = delete;
    ~ImageTextures() { release(); }

    /// `host` has this shape and type.
    void upload(const MatrixView& host);
    /// Starts `rotate` on each image in turn, and does not wait. `out` has this shape and type,
    /// which is a workingType() of the kernel.
    void rotate(const MatrixView& out, const KernelArguments& arguments);

private:
    struct Image {
        void* array = nullptr;
        TextureObject texture = 0;
    };

    void made(Status status, std::string_view call);
    void release() noexcept;

    Device& m_device;
    Shape m_shape;
    ElementType m_type;
    std::size_t& m_calls;
    std::vector<Image> m_images;
};

} // namespace strideview
