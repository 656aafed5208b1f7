#pragma once

#include "core/matrix/matrix.h"
#include "kernels/kernel.h"

#include <optional>

namespace strideview {

/// Compares each candidate's result with the first one's, so that a fast wrong answer cannot win.
class ResultChecker {
public:
    explicit ResultChecker(Kernel kernel) : m_kernel(kernel) {}

    /// Keeps the first result. If a later one differs, throws an Error that names both candidates
    /// and a cell. Results must agree in every bit, except that all NaNs count as equal. Those of
    /// `fft` may differ by rounding, because its library may choose a method by the pitch.
    void compare(const Matrix& result, const std::string& who);

private:
    [[nodiscard]] std::optional<std::size_t> firstDifference(const Matrix& result) const;

    Kernel m_kernel;
    std::optional<Matrix> m_expected;
    std::string m_first;
};

} // namespace strideview
