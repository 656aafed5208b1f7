#pragma once

#include "kernels/paint.h"

#include <memory>

namespace strideview {

/// An OpenGL texture that the paint kernel writes directly: no pixel crosses to the host. Its GL
/// context must be current for every call, the destructor included. Failures throw an Error that
/// gives the reason, and leave no CUDA error behind.
class InteropTexture {
public:
    InteropTexture() = default;
    InteropTexture(const InteropTexture&) = delete;
    InteropTexture& operator=(const InteropTexture&) = delete;
    virtual ~InteropTexture() = default;

    /// `texture` is a GL_TEXTURE_2D of GL_RGBA8. It must be registered again when it is resized.
    static std::unique_ptr<InteropTexture> registerTexture(unsigned texture);

    /// The viewport has the texture's size. Its top row is the texture's first.
    virtual void paint(ElementType type, const MatrixView& matrix, const Viewport& viewport) = 0;
};

} // namespace strideview
