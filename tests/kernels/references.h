#pragma once

#include "tests/support/matrices.h"

#include <complex>
#include <numbers>

// The kernels' definitions, in higher precision and with none of the product's code.

namespace strideview::test {

using Value = std::complex<long double>;
using Reference = std::vector<Value>;

inline Reference valuesOf(const Matrix& matrix) {
    Reference values(matrix.elementCount());
    for (std::size_t element = 0; element < values.size(); ++element) {
        const Number number = numberAt(matrix, element);
        values[element] = {number.real, number.imaginary};
    }
    return values;
}

/// Infinite if a value is NaN, or the sizes differ.
inline double worstError(const Reference& got, const Reference& expected) {
    double worst = got.size() == expected.size() ? 0 : HUGE_VAL;
    for (std::size_t i = 0; i < std::min(got.size(), expected.size()); ++i) {
        const auto error = static_cast<double>(std::abs(got[i] - expected[i]));
        worst = std::isnan(error) ? HUGE_VAL : std::max(worst, error);
    }
    return worst;
}

inline Reference swept(const Reference& before, const Shape& shape, bool redBlack) {
    Reference out = before;
    const Reference& in = redBlack ? out : before;
    const std::size_t n = shape.columns;
    for (const std::size_t colour : {0, 1}) {
        for (std::size_t i = 0; i < in.size(); ++i) {
            const std::size_t row = i / n % shape.rows;
            if (row > 0 && row + 1 < shape.rows && i % n > 0 && i % n + 1 < n &&
                (row + i % n) % 2 == colour) {
                out[i] = (in[i - n] + in[i - 1] + in[i] + in[i + 1] + in[i + n]) / 5.0L;
            }
        }
    }
    return out;
}

/// With y upwards, a point is a complex number, and turning it is a product. Each input cell then
/// gives a tent of its value to what lies within one cell of it.
inline Reference rotated(const Reference& in, const Shape& shape, long double degrees) {
    const auto pointOf = [&](std::size_t row, std::size_t column) {
        return Value(static_cast<long double>(column) - (shape.columns - 1) / 2.0L,
                     (shape.rows - 1) / 2.0L - static_cast<long double>(row));
    };
    const auto tent = [](long double distance) { return std::max(0.0L, 1 - std::abs(distance)); };
    const Value back = std::polar(1.0L, -degrees * std::numbers::pi_v<long double> / 180);
    const std::size_t area = shape.rows * shape.columns;
    Reference out(in.size());
    for (std::size_t to = 0; to < area; ++to) {
        const Value source = pointOf(to / shape.columns, to % shape.columns) * back;
        for (std::size_t from = 0; from < area; ++from) {
            const Value apart = source - pointOf(from / shape.columns, from % shape.columns);
            const long double weight = tent(apart.real()) * tent(apart.imag());
            for (std::size_t slice = 0; weight > 0 && slice < shape.slices; ++slice) {
                out[slice * area + to] += weight * in[slice * area + from];
            }
        }
    }
    return out;
}

/// The discrete Fourier transform as a plain sum, along the rows and then along the columns.
inline Reference transformed(Reference values, const Shape& shape) {
    for (const auto& [length, stride] :
         {std::pair(shape.columns, std::size_t{1}), std::pair(shape.rows, shape.columns)}) {
        Reference roots(length);
        for (std::size_t k = 0; k < length; ++k) {
            roots[k] = std::polar(1.0L, -2 * std::numbers::pi_v<long double> * k / length);
        }
        Reference out(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            const std::size_t k = i / stride % length;
            for (std::size_t j = 0; j < length; ++j) {
                out[i] += values[i - k * stride + j * stride] * roots[j * k % length];
            }
        }
        values = std::move(out);
    }
    return values;
}

inline Reference boundsOf(const Matrix& matrix) {
    const Reference values = valuesOf(matrix);
    Reference bounds;
    for (std::size_t row = 0; row < matrix.shape().totalRows(); ++row) {
        const auto [least, most] = std::ranges::minmax(
            std::span(values).subspan(matrix.rowStart(row), matrix.rowLength(row)), {},
            [](const Value& value) { return value.real(); });
        bounds.insert(bounds.end(), {least, most});
    }
    return bounds;
}

} // namespace strideview::test
