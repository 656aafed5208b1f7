#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace strideview {

/// Traces store these numbers: add new types at the end.
enum class ElementType : std::uint8_t {
    Bool,
    Int8,
    UInt8,
    Int16,
    UInt16,
    Int32,
    UInt32,
    Int64,
    UInt64,
    Float16,
    Float32,
    Float64,
    Complex64,
    Complex128,
    BFloat16,
};

inline constexpr std::array allElementTypes{
    ElementType::Bool,      ElementType::Int8,       ElementType::UInt8,    ElementType::Int16,
    ElementType::UInt16,    ElementType::Int32,      ElementType::UInt32,   ElementType::Int64,
    ElementType::UInt64,    ElementType::Float16,    ElementType::Float32,  ElementType::Float64,
    ElementType::Complex64, ElementType::Complex128, ElementType::BFloat16,
};

inline constexpr std::size_t largestElementBytes = 16;

/// NumPy's name: "float32".
std::string_view nameOf(ElementType type);

/// The name in a CUDA program: "float".
std::string_view cudaNameOf(ElementType type);

/// NumPy's letter for the family: b, i, u, f or c.
char kindOf(ElementType type);

std::size_t elementBytes(ElementType type);

inline bool isComplex(ElementType type) {
    return kindOf(type) == 'c';
}

} // namespace strideview
