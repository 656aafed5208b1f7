#pragma once

#include "kernels/arithmetic.h"

namespace strideview {

template <class T>
SV_HOST_DEVICE T blended(T a, T b, double shareOfB) {
    return static_cast<T>(1 - shareOfB) * a + static_cast<T>(shareOfB) * b;
}

template <class T>
SV_HOST_DEVICE Complex<T> blended(Complex<T> a, Complex<T> b, double shareOfB) {
    return {blended(a.real, b.real, shareOfB), blended(a.imaginary, b.imaginary, shareOfB)};
}

/// Anticlockwise as the matrix is drawn, with row 0 at the top. Positions are in double precision
/// for every type, since a float resolves only a thousandth of a cell at column 8,192. A neighbour
/// with no weight is not read, so that a NaN does not spread in a quarter turn.
template <class T, class Reach>
class RotateRule {
public:
    SV_HOST_DEVICE RotateRule(const MatrixView& in, const MatrixView& out, std::size_t slice,
                              std::size_t row, const Reach& reach, const KernelArguments& arguments)
        : m_in(in),
          m_slice(slice),
          m_row(static_cast<double>(row)),
          m_turn(arguments),
          m_reach(reach),
          m_to(out.row<T>(slice, row, reach)) {}

    [[nodiscard]] SV_HOST_DEVICE double apply(std::size_t column) const {
        const double centreX = static_cast<double>(m_in.columns - 1) / 2;
        const double centreY = static_cast<double>(m_in.rows - 1) / 2;
        const double right = static_cast<double>(column) - centreX;
        const double down = m_row - centreY;
        const double x = centreX + (m_turn.cosine * right - m_turn.sine * down);
        const double y = centreY + (m_turn.sine * right + m_turn.cosine * down);
        const double top = floor(y);
        const T upper = alongRow(top, x);
        m_to[column] = y == top ? upper : blended(upper, alongRow(top + 1, x), y - top);
        return 0;
    }

private:
    [[nodiscard]] SV_HOST_DEVICE T alongRow(double row, double x) const {
        if (row < 0 || row >= static_cast<double>(m_in.rows)) {
            return T{};
        }
        const auto cells = inputRow<T>(m_in, m_slice, static_cast<std::size_t>(row), m_reach);
        const double left = floor(x);
        const T first = cellOf(cells, left);
        return x == left ? first : blended(first, cellOf(cells, left + 1), x - left);
    }

    [[nodiscard]] SV_HOST_DEVICE T cellOf(const InputRow<T, Reach>& cells, double column) const {
        const bool inside = column >= 0 && column < static_cast<double>(m_in.columns);
        return inside ? cells[static_cast<std::size_t>(column)] : T{};
    }

    MatrixView m_in;
    std::size_t m_slice;
    double m_row;
    KernelArguments m_turn;
    Reach m_reach;
    T* m_to;
};

} // namespace strideview
