#pragma once

#include "core/device/device.h"
#include "kernels/rotate_rule.h"

namespace strideview {

/// `rotate` from a 2-D texture to one slice of a stack.
struct ImageTurn {
    TextureObject texture;
    MatrixView out;
    std::size_t slice;
    KernelArguments arguments;
};

/// Calls `launch` with a zero of the C++ type for `type`, if `rotate` works in that.
template <class Launch>
Status withTurnedType(ElementType type, const Launch& launch) {
    return visitElementType(type, [&](auto zero) {
        using T = decltype(zero);
        Status status = Status::InvalidValue;
        if constexpr (std::is_floating_point_v<T> || isComplexScalar<T>) {
            status = launch(zero);
        }
        return status;
    });
}

/// Only in a build with nvcc.
Status launchImageTurn(ElementType type, const ImageTurn& turn);

} // namespace strideview
