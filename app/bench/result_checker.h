#pragma once

#include "core/matrix/matrix.h"
#include "kernels/kernel.h"

#include <optional>

namespace strideview {

/// Holds each contender's result against the first one's, so that a fast wrong answer cannot win.
class Referee {
public:
    explicit Referee(Kernel kernel) : m_kernel(kernel) {}

    /// Throws an Error that names both and a cell, unless they agree: in every bit but those of a
    /// NaN, or for `fft`, whose library may choose its method by the pitch, but for rounding.
    void judge(const Matrix& result, const std::string& who);

private:
    [[nodiscard]] std::optional<std::size_t> firstDifference(const Matrix& result) const;

    Kernel m_kernel;
    std::optional<Matrix> m_expected;
    std::string m_first;
};

} // namespace strideview
