#pragma once

#include "kernels/arithmetic.h"

#include <type_traits>

namespace strideview {

/// Column 0 of the result is the row's minimum and column 1 its maximum. Elements are compared and
/// never converted. As in NumPy, one NaN makes both NaN; so does an empty row.
template <class T, class Reach>
class RowBoundsRule {
public:
    SV_HOST_DEVICE RowBoundsRule(const MatrixView& in, const MatrixView& out, std::size_t slice,
                                 std::size_t row, const Reach& reach,
                                 const KernelArguments& /*arguments*/)
        : m_length(in.columnsOf(row, reach)),
          m_from(inputRow<T>(in, slice, row, reach)),
          m_to(out.row<T>(slice, row, reach)) {}

    [[nodiscard]] SV_HOST_DEVICE double apply(std::size_t column) const {
        T best = m_length > 0 ? m_from[0] : missing();
#ifdef __CUDA_ARCH__
#pragma unroll 1
#endif
        for (std::size_t index = 1; index < m_length; ++index) {
            const T next = m_from[index];
            const bool beyond =
                column == 0 ? realPart(next) < realPart(best) : realPart(next) > realPart(best);
            if (beyond || isNan(realPart(next))) {
                best = next;
            }
        }
        m_to[column] = best;
        return 0;
    }

private:
    template <class Real>
    SV_HOST_DEVICE static bool isNan([[maybe_unused]] Real value) {
        if constexpr (std::is_floating_point_v<Real>) {
            return std::isnan(value);
        } else {
            return false;
        }
    }

    SV_HOST_DEVICE static T missing() {
        if constexpr (std::is_same_v<T, Half>) {
            return Half{0x7e00};
        } else if constexpr (std::is_same_v<T, BrainFloat>) {
            return BrainFloat{0x7fc0};
        } else if constexpr (std::is_floating_point_v<T>) {
            return static_cast<T>(NAN);
        } else {
            return T{};
        }
    }

    std::size_t m_length;
    InputRow<T, Reach> m_from;
    T* m_to;
};

} // namespace strideview
