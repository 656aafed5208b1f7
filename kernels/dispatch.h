#pragma once

#include "kernels/arithmetic.h"
#include "kernels/kernel.h"

#include <type_traits>

namespace strideview {

template <class Rule>
struct RuleTag {
    using Type = Rule;
};

/// Calls `launch` with the RuleTag for a kernel and element type. False if there is no such rule.
template <class Reach, class Launch>
bool dispatchRule(Kernel kernel, ElementType type, const Launch& launch) {
    return visitElementType(type, [&](auto value) {
        using T = decltype(value);
        if (kernel == Kernel::Copy) {
            launch(RuleTag<CopyRule<Bits<sizeof(T)>, Reach>>{});
        } else if (kernel == Kernel::Transpose) {
            launch(RuleTag<TransposeRule<Bits<sizeof(T)>, Reach>>{});
        } else if constexpr (std::is_floating_point_v<T> || isComplexScalar<T>) {
            launch(RuleTag<RelaxRule<T, Reach>>{});
        } else {
            return false;
        }
        return true;
    });
}

} // namespace strideview
