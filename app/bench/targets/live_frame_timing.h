#pragma once

#include "app/bench/sampling.h"
#include "core/matrix/matrix.h"

#include <memory>

namespace strideview {

/// A frame of 1920 × 1080 as the Live view makes it on the GPU, pitched and zoomed all the way out:
/// a sweep of `relax` with its residual, the colour range, the charts' numbers, and painting into
/// an OpenGL texture until OpenGL has it. Throws an Error if interop cannot be used.
Timing timeLiveFrame(const std::shared_ptr<const Matrix>& matrix, const Sampling& sampling);

/// The same frame in the flat layout and without a residual, first with `relax` as a user's own
/// kernel in the worker process, and second with the built-in plain kernel.
std::vector<Timing> timeOwnAndBuiltInFrames(const std::shared_ptr<const Matrix>& matrix,
                                            const Sampling& sampling);

} // namespace strideview
