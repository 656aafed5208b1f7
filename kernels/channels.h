#pragma once

#include "core/device/status.h"
#include "core/layout/matrix_view.h"

namespace strideview {

/// Starts a kernel on the GPU that turns one slice, whose rows have `channels` interleaved, into
/// the slices of `planes`. Surplus channels are left out.
Status separateChannelsOnGpu(const MatrixView& pixels, std::size_t channels,
                             std::size_t elementBytes, const MatrixView& planes);

} // namespace strideview
