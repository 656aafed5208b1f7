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

    /// Gives the texture to CUDA for the next paint(). Call it just after OpenGL has drawn a new
    /// frame: the GPU is then working for OpenGL anyway, and is spared two switches between OpenGL
    /// and CUDA. OpenGL must leave the texture alone until paint() or unmap() has returned. These
    /// two do not throw, and the next paint() reports what is wrong.
    virtual void mapAhead() = 0;
    /// Gives the texture back to OpenGL, if CUDA has it.
    virtual void unmap() = 0;
};

} // namespace strideview
