#pragma once

#include "core/matrix/element_type.h"

#include <optional>
#include <span>
#include <string>

namespace strideview {

/// Wide enough to hold any element exactly, 64-bit integers included.
struct Number {
    long double real = 0;
    long double imaginary = 0;
};

/// One value of any element type.
class Element {
public:
    /// Takes the first elementBytes(type) bytes, at any alignment.
    Element(ElementType type, const std::byte* bytes);

    /// The nearest floating-point value, or the integer towards zero. Nothing when the type has no
    /// such value: out of its range, or NaN for an integer.
    static std::optional<Element> from(Number number, ElementType type);

    [[nodiscard]] std::span<const std::byte> bytes() const;
    [[nodiscard]] Number number() const;
    /// The value, or the magnitude of a complex one.
    [[nodiscard]] double shade() const;

    /// The shortest text that reads back as this value.
    [[nodiscard]] std::string exactText() const;
    /// Rounded until it fits in `characters`, or has one digit left.
    [[nodiscard]] std::string shortText(std::size_t characters) const;
    /// "0x41000000"; a complex value gives one word for each part.
    [[nodiscard]] std::string hexText() const;

private:
    ElementType m_type;
    std::array<std::byte, largestElementBytes> m_bytes{};
};

} // namespace strideview
