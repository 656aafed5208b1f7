#pragma once

#include "core/matrix/element.h"
#include "core/matrix/matrix.h"

namespace strideview {

/// Of the finite real parts. Without any, there is no minimum or maximum.
struct Statistics {
    std::optional<long double> minimum;
    std::optional<long double> maximum;
    long double sum = 0;
    /// Cells with a NaN or an infinity in either part.
    std::size_t nonFinite = 0;
};

Statistics statisticsOf(const Matrix& matrix);

/// The ends of a colour scale.
struct ShadeRange {
    double low = 0;
    double high = 0;
};

/// Spans the finite values, or the magnitudes of complex ones.
ShadeRange shadeRangeOf(const Matrix& matrix);

} // namespace strideview
