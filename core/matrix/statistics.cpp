#include "core/matrix/statistics.h"

#include "core/matrix/scalars.h"

#include <algorithm>

namespace strideview {

Statistics statisticsOf(const Matrix& matrix) {
    return visitElementType(matrix.type(), [&]<class T>(T /*type*/) {
        Statistics result;
        long double low = HUGE_VALL;
        long double high = -HUGE_VALL;
        for (const T value : matrix.elements<T>()) {
            const auto real = static_cast<long double>(realPart(value));
            if (std::isfinite(real)) {
                low = std::min(low, real);
                high = std::max(high, real);
                result.sum += real;
            }
            result.nonFinite += std::isfinite(real) && std::isfinite(imaginaryPart(value)) ? 0 : 1;
        }
        if (low <= high) {
            result.minimum = low;
            result.maximum = high;
        }
        return result;
    });
}

ShadeRange shadeRangeOf(const Matrix& matrix) {
    return visitElementType(matrix.type(), [&]<class T>(T /*type*/) {
        ShadeRange range{HUGE_VAL, -HUGE_VAL};
        for (const T element : matrix.elements<T>()) {
            if (const double value = shade(element); std::isfinite(value)) {
                range = {std::min(range.low, value), std::max(range.high, value)};
            }
        }
        return range.low <= range.high ? range : ShadeRange{};
    });
}

} // namespace strideview
