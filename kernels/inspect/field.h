#pragma once

#include "core/layout/matrix_view.h"
#include "core/matrix/scalars.h"

// How the paint kernel and the reductions read cells. Types are told apart as a kernel runs, not by
// templates: a difference may pair any two of the fourteen.

namespace strideview {

/// Which number stands for a complex value. Real values stand for themselves.
enum class ComplexPart : std::uint8_t { Magnitude, Phase, Real, Imaginary };

/// Any element, exactly.
struct CellValue {
    double real = 0;
    double imaginary = 0;
    /// What a 64-bit integer has beyond `real`, the double nearest to it.
    double rest = 0;
};

template <class T>
SV_HOST_DEVICE CellValue valueOf(T element) {
    return {static_cast<double>(realPart(element)), static_cast<double>(imaginaryPart(element))};
}

/// Both halves are exact as doubles, and so is the error of their sum.
template <class Integer>
SV_HOST_DEVICE CellValue wideValueOf(Integer element) {
    const double high = static_cast<double>(element >> 32) * 4294967296.0;
    const auto low = static_cast<double>(element & 0xffff'ffff);
    const double sum = high + low;
    return {sum, 0, low - (sum - high)};
}

SV_HOST_DEVICE inline CellValue valueAt(ElementType type, const void* row, std::size_t column) {
    switch (type) {
    case ElementType::Bool:
        return valueOf(static_cast<const Boolean*>(row)[column]);
    case ElementType::Int8:
        return valueOf(static_cast<const std::int8_t*>(row)[column]);
    case ElementType::UInt8:
        return valueOf(static_cast<const std::uint8_t*>(row)[column]);
    case ElementType::Int16:
        return valueOf(static_cast<const std::int16_t*>(row)[column]);
    case ElementType::UInt16:
        return valueOf(static_cast<const std::uint16_t*>(row)[column]);
    case ElementType::Int32:
        return valueOf(static_cast<const std::int32_t*>(row)[column]);
    case ElementType::UInt32:
        return valueOf(static_cast<const std::uint32_t*>(row)[column]);
    case ElementType::Int64:
        return wideValueOf(static_cast<const std::int64_t*>(row)[column]);
    case ElementType::UInt64:
        return wideValueOf(static_cast<const std::uint64_t*>(row)[column]);
    case ElementType::Float16:
        return valueOf(static_cast<const Half*>(row)[column]);
    case ElementType::BFloat16:
        return valueOf(static_cast<const BrainFloat*>(row)[column]);
    case ElementType::Float32:
        return valueOf(static_cast<const float*>(row)[column]);
    case ElementType::Float64:
        return valueOf(static_cast<const double*>(row)[column]);
    case ElementType::Complex64:
        return valueOf(static_cast<const Complex<float>*>(row)[column]);
    case ElementType::Complex128:
        break;
    }
    return valueOf(static_cast<const Complex<double>*>(row)[column]);
}

/// Two NaNs, and two like infinities, differ by nothing.
SV_HOST_DEVICE inline double differenceOf(double a, double b) {
    return a == b || (std::isnan(a) && std::isnan(b)) ? 0 : a - b;
}

/// Zero only if the values are the same number, whatever their types.
SV_HOST_DEVICE inline CellValue differenceOf(const CellValue& a, const CellValue& b) {
    return {differenceOf(a.real, b.real) + (a.rest - b.rest),
            differenceOf(a.imaginary, b.imaginary)};
}

SV_HOST_DEVICE inline bool isFinite(const CellValue& value) {
    return std::isfinite(value.real) && std::isfinite(value.imaginary);
}

/// Unlike hypot, this has the same bits on both devices. Like it, it squares nothing out of range.
SV_HOST_DEVICE inline double magnitudeOf(const CellValue& value) {
    const double real = fabs(value.real);
    const double imaginary = fabs(value.imaginary);
    if (imaginary == 0 || !isFinite(value)) {
        return real + imaginary;
    }
    const double larger = real > imaginary ? real : imaginary;
    const double unit = larger > 1e150 ? 0x1p600 : (larger < 1e-150 ? 0x1p-600 : 1);
    if (unit == 1) {
        return sqrt(real * real + imaginary * imaginary);
    }
    return sqrt((real / unit) * (real / unit) + (imaginary / unit) * (imaginary / unit)) * unit;
}

SV_HOST_DEVICE inline double partOf(const CellValue& value, ComplexPart part) {
    if (part == ComplexPart::Real || part == ComplexPart::Imaginary) {
        return part == ComplexPart::Real ? value.real : value.imaginary;
    }
    return part == ComplexPart::Phase && isFinite(value) ? atan2(value.imaginary, value.real)
                                                         : magnitudeOf(value);
}

/// A matrix on a device.
struct Operand {
    MatrixView view{};
    ElementType type = ElementType::UInt8;

    [[nodiscard]] SV_HOST_DEVICE bool present() const { return view.rows > 0; }
    [[nodiscard]] SV_HOST_DEVICE bool complex() const {
        return type == ElementType::Complex64 || type == ElementType::Complex128;
    }
};

/// What is looked at: a matrix, or its difference from another with the same rows.
struct CellField {
    Operand matrix;
    Operand subtrahend{};
    ComplexPart wantedPart = ComplexPart::Magnitude;

    [[nodiscard]] SV_HOST_DEVICE ComplexPart part() const {
        return matrix.complex() || subtrahend.complex() ? wantedPart : ComplexPart::Real;
    }

    /// The usual case, for which the GPU has kernels of their own.
    [[nodiscard]] bool isFloat32() const {
        return matrix.type == ElementType::Float32 && !subtrahend.present();
    }

    /// Calls `visit(column, value, subtrahend's value)` for each `step`th cell of a row from
    /// `begin` up to `end`, or up to the end of a ragged row.
    template <class Reach, class Visit>
    SV_HOST_DEVICE void visitRow(std::size_t slice, std::size_t row, std::size_t begin,
                                 std::size_t end, std::size_t step, const Reach& reach,
                                 const Visit& visit) const {
        const std::size_t length = matrix.view.columnsOf(row, reach);
        end = end < length ? end : length;
        if (begin >= end) {
            return;
        }
        const void* cells = matrix.view.row<char>(slice, row, reach);
        if (subtrahend.present()) {
            const void* others = subtrahend.view.row<char>(slice, row, reach);
            for (std::size_t column = begin; column < end; column += step) {
                const CellValue other = valueAt(subtrahend.type, others, column);
                visit(column, differenceOf(valueAt(matrix.type, cells, column), other), other);
            }
        } else if (matrix.type == ElementType::Float32) { // the usual case, spared the switch
            for (std::size_t column = begin; column < end; column += step) {
                visit(column, valueOf(static_cast<const float*>(cells)[column]), CellValue{});
            }
        } else {
            for (std::size_t column = begin; column < end; column += step) {
                visit(column, valueAt(matrix.type, cells, column), CellValue{});
            }
        }
    }
};

} // namespace strideview
