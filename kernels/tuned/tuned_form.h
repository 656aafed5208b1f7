#pragma once

#include "kernels/launcher.h"

namespace strideview {

/// Whether one launch can go to the tuned `relax` or `transpose`.
inline bool takesTunedForm(Kernel kernel, ElementType type, const MatrixView& in,
                           const MatrixView& out) {
    return hasTunedForm(kernel, type, in.addressing) && in.addressing == out.addressing &&
           !in.isRagged();
}

} // namespace strideview
