#pragma once

#include "core/matrix/element.h"
#include "core/matrix/matrix.h"

#include <algorithm>
#include <random>
#include <vector>

namespace strideview::test {

/// Any bits at all, signalling NaNs included.
inline Matrix randomBits(const Shape& shape, ElementType type, unsigned seed = 1) {
    Matrix matrix(shape, type);
    std::mt19937 generator(seed);
    std::ranges::generate(matrix.bytes(), [&] { return static_cast<std::byte>(generator()); });
    return matrix;
}

inline Matrix matrixOf(const Shape& shape, const std::vector<double>& values) {
    Matrix matrix(shape, ElementType::Float64);
    std::ranges::copy(values, matrix.elements<double>().begin());
    return matrix;
}

inline Number numberAt(const Matrix& matrix, std::size_t element) {
    return Element(matrix.type(), &matrix.bytes()[element * elementBytes(matrix.type())]).number();
}

inline std::vector<double> realsOf(const Matrix& matrix) {
    std::vector<double> values(matrix.shape().elements());
    for (std::size_t element = 0; element < values.size(); ++element) {
        values[element] = static_cast<double>(numberAt(matrix, element).real);
    }
    return values;
}

inline bool identical(const Matrix& a, const Matrix& b) {
    return a.shape() == b.shape() && a.type() == b.type() &&
           std::ranges::equal(a.bytes(), b.bytes());
}

} // namespace strideview::test
