#pragma once

#include "kernels/arithmetic.h"
#include "kernels/kernel.h"
#include "kernels/rotate_rule.h"
#include "kernels/row_bounds_rule.h"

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
        const auto launchIf = [&](Kernel wanted, auto tag) {
            if (kernel == wanted) {
                launch(tag);
            }
            return kernel == wanted;
        };
        bool known = launchIf(Kernel::Copy, RuleTag<CopyRule<Bits<sizeof(T)>, Reach>>{}) ||
                     launchIf(Kernel::Transpose, RuleTag<TransposeRule<Bits<sizeof(T)>, Reach>>{});
        if constexpr (!isComplexScalar<T>) {
            known = known || launchIf(Kernel::RowBounds, RuleTag<RowBoundsRule<T, Reach>>{});
        }
        if constexpr (std::is_floating_point_v<T> || isComplexScalar<T>) {
            known = known || launchIf(Kernel::Relax, RuleTag<RelaxRule<T, Reach>>{}) ||
                    launchIf(Kernel::RelaxRedBlack, RuleTag<RedBlackRule<T, Reach>>{}) ||
                    launchIf(Kernel::Rotate, RuleTag<RotateRule<T, Reach>>{});
        }
        return known;
    });
}

} // namespace strideview
