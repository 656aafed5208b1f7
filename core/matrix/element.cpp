#include "core/matrix/element.h"

#include "core/matrix/scalars.h"

#include <algorithm>
#include <cstring>
#include <fmt/format.h>
#include <limits>

namespace strideview {
namespace {

template <class Visitor>
decltype(auto) visitValue(ElementType type, const std::byte* bytes, const Visitor& visit) {
    return visitElementType(type, [&](auto value) {
        std::memcpy(&value, bytes, sizeof value);
        return visit(value);
    });
}

template <std::integral T>
bool store(Number number, T& out) {
    const long double whole = std::trunc(number.real);
    const bool fits =
        whole >= std::numeric_limits<T>::min() && whole <= std::numeric_limits<T>::max();
    out = fits ? static_cast<T>(whole) : T{};
    return fits;
}

template <std::floating_point T>
bool store(Number number, T& out) {
    out = static_cast<T>(number.real);
    return std::isfinite(out) == std::isfinite(number.real);
}

template <class T>
bool store(Number number, Complex<T>& out) {
    return store({number.real}, out.real) && store({number.imaginary}, out.imaginary);
}

bool store(Number number, Boolean& out) {
    out.byte = number.real != 0 || number.imaginary != 0 ? 1 : 0;
    return true;
}

/// For the floating-point types of 16 bits, which differ in how many of them the fraction has.
bool storeShortFloat(Number number, int fractionBits, std::uint16_t& out) {
    const int one = 1 << fractionBits;
    const int infinity = 0x8000 - one;
    const int lowestExponent = 2 - (1 << (14 - fractionBits));
    const long double size = std::abs(number.real);
    int bits = std::isnan(size) ? infinity | one / 2 : infinity;
    if (std::isfinite(size)) {
        // Subnormals share the lowest exponent, and a fraction that rounds up to 2 carries into
        // the exponent by plain addition.
        const int exponent = std::max(std::ilogb(size), lowestExponent);
        bits = (exponent - lowestExponent) * one +
               static_cast<int>(std::rint(std::ldexp(size, fractionBits - exponent)));
    }
    out = static_cast<std::uint16_t>(bits | (std::signbit(number.real) ? 0x8000 : 0));
    return bits < infinity || !std::isfinite(size);
}

bool store(Number number, Half& out) {
    return storeShortFloat(number, 10, out.bits);
}

bool store(Number number, BrainFloat& out) {
    return storeShortFloat(number, 7, out.bits);
}

/// Like %g, without the exponent's plus sign and leading zero.
std::string rounded(double value, int digits) {
    std::string text = fmt::format("{:.{}g}", value, digits);
    if (const std::size_t mark = text.find('e'); mark != std::string::npos) {
        text = fmt::format("{}e{}", text.substr(0, mark), std::stoi(text.substr(mark + 1)));
    }
    return text;
}

std::string complexText(const std::string& real, const std::string& imaginary) {
    return fmt::format("{}{}{}i", real, imaginary.starts_with('-') ? "" : "+", imaginary);
}

} // namespace

Element::Element(ElementType type, const std::byte* bytes) : m_type(type) {
    std::copy_n(bytes, elementBytes(type), m_bytes.begin());
}

std::optional<Element> Element::from(Number number, ElementType type) {
    return visitElementType(type, [&](auto value) -> std::optional<Element> {
        if (!store(number, value)) {
            return std::nullopt;
        }
        return Element(type, reinterpret_cast<const std::byte*>(&value));
    });
}

std::span<const std::byte> Element::bytes() const {
    return {m_bytes.data(), elementBytes(m_type)};
}

Number Element::number() const {
    return visitValue(m_type, m_bytes.data(), [](auto value) {
        return Number{static_cast<long double>(realPart(value)),
                      static_cast<long double>(imaginaryPart(value))};
    });
}

double Element::shade() const {
    return visitValue(m_type, m_bytes.data(), [](auto value) { return strideview::shade(value); });
}

std::string Element::exactText() const {
    return visitValue(m_type, m_bytes.data(), [this](auto value) {
        const std::string real = fmt::to_string(realPart(value));
        return isComplex(m_type) ? complexText(real, fmt::to_string(imaginaryPart(value))) : real;
    });
}

std::string Element::shortText(std::size_t characters) const {
    std::string text = exactText();
    const Number value = number();
    for (int digits = 7; digits >= 1 && text.size() > characters; --digits) {
        std::string shorter = rounded(static_cast<double>(value.real), digits);
        if (isComplex(m_type)) {
            shorter = complexText(shorter, rounded(static_cast<double>(value.imaginary), digits));
        }
        if (shorter.size() < text.size()) {
            text = std::move(shorter);
        }
    }
    return text;
}

std::string Element::hexText() const {
    const std::size_t wordBytes = elementBytes(m_type) / (isComplex(m_type) ? 2 : 1);
    std::string text;
    for (std::size_t offset = 0; offset < elementBytes(m_type); offset += wordBytes) {
        std::uint64_t word = 0;
        std::memcpy(&word, &m_bytes.at(offset), wordBytes);
        text += fmt::format("{}0x{:0{}x}", offset == 0 ? "" : " ", word, 2 * wordBytes);
    }
    return text;
}

} // namespace strideview
