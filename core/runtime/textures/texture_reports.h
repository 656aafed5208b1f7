#pragma once

#include "core/runtime/textures/arrays.h"

// The wording of the findings about CUDA arrays, textures and surfaces.

namespace strideview::runtime {

/// Gives a texture's size with x first, as in "10 × 6 texels".
std::string texelsText(const Texture& texture);

Refusal badFormat(const cudaChannelFormatDesc& format);
Refusal badExtent(cudaExtent extent, Axes axes);
Refusal notAnArray(std::string_view function, cudaArray_const_t handle);

// These are about copies. Positions and extents count bytes along x, whatever the call counts.
Refusal arrayAndPointer();
Refusal arrayOnHost(const CudaArray& array, rules::Role role, cudaError_t status);
Refusal pastArray(const CudaArray& array, cudaPos position, Extent extent, bool countsTexels);
Refusal widerThanPitch(const CudaArray& array, Extent extent, std::size_t pitchBytes);
Refusal noDepth();

// These are about the making of a texture or a surface.
Refusal badResourceType(bool surface);
Refusal notTextureMemory(TrackedAllocation* memory);
Refusal unalignedTexture(const Texture& texture, TrackedAllocation& memory);
Refusal unalignedPitch(const Texture& texture, TrackedAllocation& memory, std::size_t alignment);
/// The pitch is not the allocation's, or else the width is too large.
Refusal wrongTextureRows(const Texture& texture, TrackedAllocation& memory, bool foreignPitch);
Refusal cannotNormalise();
Refusal cannotFilter();

// These are about kernels.
/// `found` is what the handle stands for, or null.
Report badHandle(std::string_view thread, const Texture* found, Texture::State wanted);
Report wrongFetch(std::string_view thread, const Texture& texture, Axes used);
Report wrongTexelType(std::string_view thread, const Texture& texture);
Report sizeInElements(std::string_view thread, const Texture& texture, int index);
Report badSurfaceAccess(FindingKind kind, std::string_view thread, const Texture& surface,
                        const std::array<std::int64_t, 3>& at, std::size_t bytes);

enum class CoordinateMistake : std::uint8_t { Swapped, CountTexels, Normalised };
/// `most` has the largest x and y of the launch.
Report wrongCoordinates(CoordinateMistake mistake, const Texture& texture,
                        const std::array<float, 2>& most);

} // namespace strideview::runtime
