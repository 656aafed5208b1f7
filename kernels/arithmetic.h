#pragma once

#include "core/layout/matrix_view.h"
#include "core/matrix/scalars.h"
#include "kernels/kernel.h"

#include <type_traits>

// What one thread of each kernel does. A rule is made for a row of the result and then applied to
// its columns: by a GPU thread to one, by a CPU thread to all. apply() returns the cell's change.

namespace strideview {

/// Elements that are only moved travel as plain bits, so that no NaN is altered on the way.
template <std::size_t Bytes>
struct alignas(Bytes) Bits {
    using Word = std::conditional_t<(Bytes >= 4), std::uint32_t,
                                    std::conditional_t<Bytes == 2, std::uint16_t, std::uint8_t>>;
    Word words[Bytes / sizeof(Word)]; // NOLINT(modernize-avoid-c-arrays): std::array is host-only
};

/// A row of a kernel's input, to be indexed by column. A Reach that reads textures has an overload.
template <class T, class Reach>
SV_HOST_DEVICE const T* inputRow(const MatrixView& in, std::size_t slice, std::size_t row,
                                 const Reach& reach) {
    return in.row<T>(slice, row, reach);
}

template <class T, class Reach>
using InputRow = decltype(inputRow<T>(MatrixView{}, 0, 0, Reach{}));

template <class T, class Reach>
class CopyRule {
public:
    SV_HOST_DEVICE CopyRule(const MatrixView& in, const MatrixView& out, std::size_t slice,
                            std::size_t row, const Reach& reach,
                            const KernelArguments& /*arguments*/ = {})
        : m_from(inputRow<T>(in, slice, row, reach)), m_to(out.row<T>(slice, row, reach)) {}

    [[nodiscard]] SV_HOST_DEVICE double apply(std::size_t column) const {
        m_to[column] = m_from[column];
        return 0;
    }

private:
    InputRow<T, Reach> m_from;
    T* m_to;
};

template <class T, class Reach>
class TransposeRule {
public:
    SV_HOST_DEVICE TransposeRule(const MatrixView& in, const MatrixView& out, std::size_t slice,
                                 std::size_t row, const Reach& reach,
                                 const KernelArguments& /*arguments*/ = {})
        : m_in(in),
          m_slice(slice),
          m_row(row),
          m_reach(reach),
          m_to(out.row<T>(slice, row, reach)) {}

    [[nodiscard]] SV_HOST_DEVICE double apply(std::size_t column) const {
        m_to[column] = inputRow<T>(m_in, m_slice, column, m_reach)[m_row];
        return 0;
    }

private:
    MatrixView m_in;
    std::size_t m_slice;
    std::size_t m_row;
    Reach m_reach;
    T* m_to;
};

template <class T>
SV_HOST_DEVICE T relaxed(T centre, T up, T down, T left, T right) {
    return static_cast<T>(0.2) * (centre + up + down + left + right);
}

template <class T>
SV_HOST_DEVICE Complex<T> relaxed(Complex<T> centre, Complex<T> up, Complex<T> down,
                                  Complex<T> left, Complex<T> right) {
    return {
        relaxed(centre.real, up.real, down.real, left.real, right.real),
        relaxed(centre.imaginary, up.imaginary, down.imaginary, left.imaginary, right.imaginary)};
}

template <class T>
SV_HOST_DEVICE double distance(T a, T b) {
    return fabs(static_cast<double>(a) - static_cast<double>(b));
}

template <class T>
SV_HOST_DEVICE double distance(Complex<T> a, Complex<T> b) {
    return shade(Complex<double>{distance(a.real, b.real), distance(a.imaginary, b.imaginary)});
}

template <class T, class Reach>
class RelaxRule {
public:
    SV_HOST_DEVICE RelaxRule(const MatrixView& in, const MatrixView& out, std::size_t slice,
                             std::size_t row, const Reach& reach,
                             const KernelArguments& /*arguments*/ = {})
        : m_border(row == 0 || row + 1 == in.rows),
          m_columns(in.columns),
          m_up(inputRow<T>(in, slice, m_border ? row : row - 1, reach)),
          m_centre(inputRow<T>(in, slice, row, reach)),
          m_down(inputRow<T>(in, slice, m_border ? row : row + 1, reach)),
          m_to(out.row<T>(slice, row, reach)) {}

    [[nodiscard]] SV_HOST_DEVICE double apply(std::size_t column) const {
        const T before = m_centre[column];
        if (m_border || column == 0 || column + 1 == m_columns) {
            m_to[column] = before;
            return 0;
        }
        const T after = relaxed(before, m_up[column], m_down[column], m_centre[column - 1],
                                m_centre[column + 1]);
        m_to[column] = after;
        return distance(after, before);
    }

private:
    bool m_border;
    std::size_t m_columns;
    InputRow<T, Reach> m_up;
    InputRow<T, Reach> m_centre;
    InputRow<T, Reach> m_down;
    T* m_to;
};

/// Half a sweep, with `in` and `out` the same matrix.
template <class T, class Reach>
class RedBlackRule {
public:
    SV_HOST_DEVICE RedBlackRule(const MatrixView& in, const MatrixView& out, std::size_t slice,
                                std::size_t row, const Reach& reach,
                                const KernelArguments& arguments)
        : m_relax(in, out, slice, row, reach), m_columnParity((row + arguments.parity) % 2) {}

    [[nodiscard]] SV_HOST_DEVICE double apply(std::size_t column) const {
        return column % 2 == m_columnParity ? m_relax.apply(column) : 0;
    }

private:
    RelaxRule<T, Reach> m_relax;
    std::size_t m_columnParity;
};

} // namespace strideview
