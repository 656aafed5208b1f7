// What a texture unit does: it turns coordinates into texels and their weights. The header's
// functions then load those texels. No other thread runs in between, so one fetch is kept at a
// time.

#include "core/matrix/scalars.h"
#include "core/runtime/executor/executor.h"
#include "core/runtime/executor/kernel_findings.h"
#include "core/runtime/textures/coordinate_ranges.h"
#include "core/runtime/textures/texture_reports.h"

#include <cmath>

namespace strideview::runtime {
namespace {

/// Weights are counted in 256ths.
constexpr std::int64_t wholeWeight = 256;
constexpr std::int64_t inBorder = -1;

struct Fetch {
    struct Tap {
        Address texel;
        std::int64_t weight;
    };

    const Texture* texture = nullptr;
    std::array<Tap, 8> taps{};
    std::size_t count = 0;
    std::size_t next = 0;
    std::int64_t borderWeight = 0;
    bool wantsFloats = false;

    void add(std::int64_t x, std::int64_t y, std::int64_t z, std::int64_t weight) {
        if (x == inBorder || y == inBorder || z == inBorder) {
            borderWeight += weight;
        } else if (weight != 0) {
            taps[count++] = {
                texture->rowAt(y, z) + static_cast<std::size_t>(x) * texture->texelBytes(), weight};
        }
    }
};

constinit thread_local Fetch currentFetch;

/// The two texels on either side of a coordinate, and the weight of the second.
struct Neighbours {
    std::array<std::int64_t, 2> texels{};
    std::int64_t weight = 0;
};

std::int64_t addressed(std::int64_t texel, std::int64_t size, cudaTextureAddressMode mode,
                       bool normalised) {
    if (texel >= 0 && texel < size) {
        return texel;
    }
    if (mode == cudaAddressModeBorder) {
        return inBorder;
    }
    // Only normalised coordinates wrap or mirror.
    if (!normalised || mode == cudaAddressModeClamp) {
        return texel < 0 ? 0 : size - 1;
    }
    const std::int64_t period = mode == cudaAddressModeMirror ? 2 * size : size;
    const std::int64_t rest = (texel % period + period) % period;
    return rest < size ? rest : period - 1 - rest;
}

Neighbours neighboursOf(const Texture& texture, std::size_t axis, float coordinate) {
    // A normalised coordinate keeps 21 bits of its fraction.
    constexpr double steps = 1 << 21;
    constexpr double farthest = 1e9;
    const cudaTextureDesc& sampling = texture.sampling;
    const std::int64_t size = texture.size[axis];
    const bool normalised = sampling.normalizedCoords != 0;
    double position =
        std::isnan(coordinate) ? 0 : std::clamp<double>(coordinate, -farthest, farthest);
    if (normalised) {
        position = std::floor(position * steps) / steps * static_cast<double>(size);
    }
    const auto texelAt = [&](std::int64_t texel) {
        return addressed(texel, size, sampling.addressMode[axis], normalised);
    };
    if (sampling.filterMode != cudaFilterModeLinear) {
        return {{texelAt(static_cast<std::int64_t>(std::floor(position))), 0}};
    }
    const auto fixed = static_cast<std::int64_t>(std::floor((position - 0.5) * wholeWeight + 0.5));
    return {{texelAt(fixed >> 8), texelAt((fixed >> 8) + 1)}, fixed & (wholeWeight - 1)};
}

/// The product of two weights is rounded to 8 bits too, and the other corners take what is left.
void addCorners(Fetch& fetch, const Neighbours& x, const Neighbours& y, std::int64_t z,
                std::int64_t share) {
    const auto times = [](std::int64_t a, std::int64_t b) {
        return (a * b + wholeWeight / 2) >> 8;
    };
    const std::int64_t right = times(x.weight, share);
    const std::int64_t upperLeft = times(share - right, wholeWeight - y.weight);
    const std::int64_t lowerRight = times(right, y.weight);
    fetch.add(x.texels[0], y.texels[0], z, upperLeft);
    if (upperLeft != share) {
        fetch.add(x.texels[1], y.texels[0], z, right - lowerRight);
        fetch.add(x.texels[0], y.texels[1], z, share - right - upperLeft);
        fetch.add(x.texels[1], y.texels[1], z, lowerRight);
    }
}

bool hasRows(Axes axes) {
    return axes == Axes::Two || axes == Axes::Three || axes == Axes::TwoLayered;
}

/// A GPU treats arrays of one and two dimensions, layered or not, alike. Linear memory and volumes
/// each need their own function.
bool canFetch(Axes function, Axes resource) {
    const auto special = [](Axes axes) { return axes == Axes::Linear || axes == Axes::Three; };
    return function == resource || (!special(function) && !special(resource));
}

/// Returns null, after a finding, if the function cannot read anything through this handle.
const Texture* textureFor(const Site& site, unsigned long long handle, Texture::State state,
                          Axes axes) {
    Executor& executor = Executor::current();
    const std::span<const Texture> table = executor.plan().textures;
    const Texture* texture = handle - 1 < table.size() ? &table[handle - 1] : nullptr;
    if (texture == nullptr || texture->state != state) {
        if (texture != nullptr || !executor.session().findings.anyError()) {
            executor.findings().raiseFor(FindingKind::Texture, site, [&](std::string_view thread) {
                return badHandle(thread, texture, state);
            });
        }
        return nullptr;
    }
    if (state == Texture::State::Texture && !canFetch(axes, texture->axes)) {
        executor.findings().raiseFor(FindingKind::Texture, site, [&](std::string_view thread) {
            return wrongFetch(thread, *texture, axes);
        });
        return nullptr;
    }
    return texture;
}

void fetchLinear(Fetch& fetch, const Site& site, int index) {
    const Texture& texture = *fetch.texture;
    if (index >= 0 && index < texture.size[0]) {
        fetch.add(index, 0, 0, wholeWeight);
        return;
    }
    // Programs rely on the zeros outside, but not if the size has been given in elements.
    Executor& executor = Executor::current();
    const TrackedAllocation* memory = executor.session().memory.liveAt(texture.address);
    if (memory != nullptr && index >= 0 && static_cast<std::size_t>(index) < texture.pitchBytes &&
        texture.pitchBytes * texture.texelBytes() == memory->bytes &&
        executor.plan().shape.gridBlocks() * executor.plan().shape.blockThreads() >=
            texture.pitchBytes) {
        executor.findings().raiseFor(
            FindingKind::PartialElement, site,
            [&](std::string_view thread) { return sizeInElements(thread, texture, index); });
    }
}

void fetchFiltered(Fetch& fetch, Axes axes, const std::array<float, 3>& at, int layer) {
    const Texture& texture = *fetch.texture;
    const Neighbours x = neighboursOf(texture, 0, at[0]);
    // A GPU reads a 1-D array as one row at y = 0, which is halfway to the border above it.
    const bool besideBorder =
        texture.axes == Axes::One && texture.sampling.addressMode[1] == cudaAddressModeBorder;
    const Neighbours y = hasRows(axes) && hasRows(texture.axes) ? neighboursOf(texture, 1, at[1])
                         : besideBorder                         ? neighboursOf(texture, 1, 0)
                                                                : Neighbours();
    // A layer's number is unsigned, so a negative one is clamped to the last.
    const Neighbours z = axes == Axes::Three
                             ? neighboursOf(texture, 2, at[2])
                             : Neighbours{{std::min<std::int64_t>(static_cast<unsigned>(layer),
                                                                  texture.size[2] - 1)}};
    addCorners(fetch, x, y, z.texels[0], wholeWeight - z.weight);
    if (z.weight != 0) {
        addCorners(fetch, x, y, z.texels[1], z.weight);
    }
}

} // namespace

extern "C" {

bool __sv_sample(const Site* site, cudaTextureObject_t handle, Axes axes, unsigned channelBytes,
                 unsigned channels, bool floats, float x, float y, float z, int index) {
    Fetch& fetch = currentFetch;
    fetch.count = fetch.next = 0;
    fetch.borderWeight = 0;
    fetch.wantsFloats = floats;
    fetch.texture = textureFor(*site, handle, Texture::State::Texture, axes);
    if (fetch.texture == nullptr) {
        return false;
    }
    const Texture& texture = *fetch.texture;
    // The bits of floats may be fetched as integers on purpose.
    if (floats ? !texture.givesFloats() : texture.givesFloats() && channelBytes != 4) {
        Executor::current().findings().raiseFor(
            FindingKind::WrongElementType, *site,
            [&](std::string_view thread) { return wrongTexelType(thread, texture); });
    }
    if (axes == Axes::Linear) {
        fetchLinear(fetch, *site, index);
    } else {
        noteCoordinates(handle - 1, *site, x, y);
        fetchFiltered(fetch, axes, {x, y, z}, index);
    }
    return fetch.count == 1 && fetch.taps[0].weight == wholeWeight &&
           channelBytes == texture.channelBytes && channels <= texture.channels &&
           texture.sampling.readMode != cudaReadModeNormalizedFloat;
}

const void* __sv_next_texel(unsigned channel) {
    Fetch& fetch = currentFetch;
    if (fetch.next == fetch.count || channel >= fetch.texture->channels) {
        fetch.next = 0;
        return nullptr;
    }
    return std::bit_cast<const void*>(fetch.taps[fetch.next++].texel);
}

double __sv_filter_weight() {
    return static_cast<double>(currentFetch.taps[currentFetch.next - 1].weight) / wholeWeight;
}

unsigned __sv_channel_bytes() {
    return currentFetch.texture->channelBytes;
}

double __sv_texel_value(unsigned bits) {
    const Texture& texture = *currentFetch.texture;
    if (texture.kind == cudaChannelFormatKindFloat) {
        return realPart(Half{static_cast<std::uint16_t>(bits)});
    }
    const bool isSigned = texture.kind == cudaChannelFormatKindSigned;
    const int most = (1 << (8 * texture.channelBytes - (isSigned ? 1 : 0))) - 1;
    int value = static_cast<int>(bits);
    value -= value > most ? 2 * (most + 1) : 0;
    if (texture.sampling.readMode == cudaReadModeNormalizedFloat) {
        return std::max(static_cast<double>(value) / most, -1.0);
    }
    return currentFetch.wantsFloats ? std::bit_cast<float>(value) : static_cast<double>(value);
}

bool __sv_reaches_border() {
    return currentFetch.borderWeight != 0 && currentFetch.wantsFloats;
}

double __sv_with_border(double sum, unsigned channel) {
    const Fetch& fetch = currentFetch;
    return channel < fetch.texture->channels
               ? sum + fetch.texture->sampling.borderColor[channel] *
                           static_cast<double>(fetch.borderWeight) / wholeWeight
               : sum;
}

void* __sv_surface_address(const Site* site, cudaSurfaceObject_t handle, Axes axes, unsigned bytes,
                           cudaSurfaceBoundaryMode mode, int x, int y, int z) {
    const Texture* surface = textureFor(*site, handle, Texture::State::Surface, axes);
    if (surface == nullptr) {
        return nullptr;
    }
    const std::array<std::int64_t, 3> at{x, y, z};
    const auto fail = [&](FindingKind kind, cudaError_t status) {
        KernelFindings& findings = Executor::current().findings();
        findings.raiseFor(kind, *site, [&](std::string_view thread) {
            return badSurfaceAccess(kind, thread, *surface, at, bytes);
        });
        findings.fail(status);
    };
    if (static_cast<unsigned>(x) % bytes != 0) {
        fail(FindingKind::Misaligned, cudaErrorMisalignedAddress);
    }
    const std::array<std::int64_t, 3> last{
        (static_cast<std::int64_t>(surface->pitchBytes / bytes) - 1) * bytes, surface->size[1] - 1,
        surface->size[2] - 1};
    std::array<std::int64_t, 3> inside{};
    for (std::size_t axis = 0; axis < at.size(); ++axis) {
        inside.at(axis) = std::min(std::max<std::int64_t>(at.at(axis), 0), last.at(axis));
    }
    if (inside != at && mode == cudaBoundaryModeTrap) {
        fail(FindingKind::OutOfBounds, cudaErrorIllegalAddress);
    }
    return inside == at || (mode == cudaBoundaryModeClamp && last[0] >= 0)
               ? std::bit_cast<void*>(surface->rowAt(inside[1], inside[2]) +
                                      static_cast<std::size_t>(inside[0]))
               : nullptr;
}
}

} // namespace strideview::runtime
