// Rounding to half precision and to bfloat16, for the host's side and the device's.
//
// A number of 16 bits is returned in the low bits of the register that a float is returned in. Not
// every compiler that builds this file has such types, so the functions return a float with those
// bits.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace strideview::runtime {
namespace {

enum class Rounding : std::uint8_t { Nearest, TowardsZero, Up, Down };

template <int FractionBits>
float roundedToShort(double value, Rounding rounding) {
    constexpr int bias = (1 << (14 - FractionBits)) - 1;
    constexpr std::uint64_t infinity = std::uint64_t{2 * bias + 1} << FractionBits;
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const bool negative = bits >> 63 != 0;
    const auto withSign = [negative](std::uint64_t size) {
        return std::bit_cast<float>(static_cast<std::uint32_t>(size) | (negative ? 0x8000U : 0));
    };
    if (!std::isfinite(value) || value == 0) {
        return std::isnan(value) ? std::bit_cast<float>(0x7fffU)
                                 : withSign(value == 0 ? 0 : infinity);
    }
    const int exponent = static_cast<int>(bits >> 52 & 0x7ff) - 1023 + bias;
    const std::uint64_t digits = (bits & ((1ULL << 52) - 1)) | 1ULL << 52;
    // A subnormal result loses more digits. Its leading one, or a carry, adds to the exponent.
    const int lost = std::min(52 - FractionBits + std::max(1 - exponent, 0), 60);
    const std::uint64_t rest = digits & ((1ULL << lost) - 1);
    const std::uint64_t size =
        (static_cast<std::uint64_t>(std::max(exponent - 1, 0)) << FractionBits) + (digits >> lost);
    if (rounding == Rounding::Nearest) {
        return withSign(std::min(size + (rest + size % 2 > 1ULL << (lost - 1) ? 1 : 0), infinity));
    }
    return withSign(rounding == (negative ? Rounding::Down : Rounding::Up)
                        ? std::min(size + (rest != 0 ? 1 : 0), infinity)
                        : std::min(size, infinity - 1));
}

} // namespace

extern "C" {

float __sv_to_half(double value) {
    return roundedToShort<10>(value, Rounding::Nearest);
}

float __sv_to_bfloat16(double value) {
    return roundedToShort<7>(value, Rounding::Nearest);
}

float __sv_directed_half(double value, int direction) {
    return roundedToShort<10>(value, static_cast<Rounding>(direction));
}

float __sv_directed_bfloat16(double value, int direction) {
    return roundedToShort<7>(value, static_cast<Rounding>(direction));
}

/// Clang may call this to move a bfloat16, and libgcc has it only from version 13.
float __truncsfbf2(float value) { // NOLINT(readability-identifier-naming)
    return __sv_to_bfloat16(value);
}
}

} // namespace strideview::runtime
