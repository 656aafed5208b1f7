#pragma once

#include "core/base/host_device.h"
#include "core/matrix/element_type.h"

#include <cmath>
#include <cstdint>
#include <cstring>

namespace strideview {

/// A byte, because a file may hold values other than 0 and 1, which a C++ bool must not.
struct Boolean {
    std::uint8_t byte;
};

/// IEEE 754 binary16.
struct Half {
    std::uint16_t bits;
};

/// bfloat16: the upper 16 bits of a float.
struct BrainFloat {
    std::uint16_t bits;
};

template <class T>
struct Complex {
    T real;
    T imaginary;
};

template <class T>
inline constexpr bool isComplexScalar = false;
template <class T>
inline constexpr bool isComplexScalar<Complex<T>> = true;

template <class T>
SV_HOST_DEVICE T realPart(T value) {
    return value;
}

template <class T>
SV_HOST_DEVICE T realPart(Complex<T> value) {
    return value.real;
}

SV_HOST_DEVICE inline int realPart(Boolean value) {
    return value.byte != 0 ? 1 : 0;
}

SV_HOST_DEVICE inline float realPart(Half value) {
    const int exponent = (value.bits >> 10) & 31;
    const int fraction = value.bits & 1023;
    float size = 0;
    if (exponent == 31) {
        size = fraction == 0 ? INFINITY : NAN;
    } else if (exponent == 0) {
        size = ldexpf(static_cast<float>(fraction), -24);
    } else {
        size = ldexpf(static_cast<float>(fraction + 1024), exponent - 25);
    }
    return (value.bits >> 15) != 0 ? -size : size;
}

SV_HOST_DEVICE inline float realPart(BrainFloat value) {
    const std::uint32_t bits = std::uint32_t{value.bits} << 16;
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

template <class T>
SV_HOST_DEVICE int imaginaryPart(T /*value*/) {
    return 0;
}

template <class T>
SV_HOST_DEVICE T imaginaryPart(Complex<T> value) {
    return value.imaginary;
}

/// The number that picks a cell's colour: its value, or the magnitude of a complex one.
template <class T>
SV_HOST_DEVICE double shade(T value) {
    return static_cast<double>(realPart(value));
}

template <class T>
SV_HOST_DEVICE double shade(Complex<T> value) {
    const double real = value.real;
    const double imaginary = value.imaginary;
    return sqrt(real * real + imaginary * imaginary);
}

/// Calls `visit` with a zero of the C++ type that `type` stands for.
template <class Visitor>
decltype(auto) visitElementType(ElementType type, const Visitor& visit) {
    switch (type) {
    case ElementType::Bool:
        return visit(Boolean{});
    case ElementType::Int8:
        return visit(std::int8_t{});
    case ElementType::UInt8:
        return visit(std::uint8_t{});
    case ElementType::Int16:
        return visit(std::int16_t{});
    case ElementType::UInt16:
        return visit(std::uint16_t{});
    case ElementType::Int32:
        return visit(std::int32_t{});
    case ElementType::UInt32:
        return visit(std::uint32_t{});
    case ElementType::Int64:
        return visit(std::int64_t{});
    case ElementType::UInt64:
        return visit(std::uint64_t{});
    case ElementType::Float16:
        return visit(Half{});
    case ElementType::BFloat16:
        return visit(BrainFloat{});
    case ElementType::Float32:
        return visit(float{});
    case ElementType::Float64:
        return visit(double{});
    case ElementType::Complex64:
        return visit(Complex<float>{});
    case ElementType::Complex128:
        break;
    }
    return visit(Complex<double>{});
}

} // namespace strideview
