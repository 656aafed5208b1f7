#pragma once

#include "core/base/host_device.h"

#include <cmath>
#include <cstdint>

namespace strideview {

/// Red in the lowest byte, so the bytes lie as R, G, B, A.
using Rgba = std::uint32_t;

SV_HOST_DEVICE constexpr Rgba packRgb(unsigned red, unsigned green, unsigned blue) {
    return red | green << 8U | blue << 16U | 0xff00'0000U;
}

// None of these is on the viridis scale.
inline constexpr Rgba nanColour = packRgb(255, 0, 200);
inline constexpr Rgba positiveInfinityColour = packRgb(255, 255, 255);
inline constexpr Rgba negativeInfinityColour = packRgb(230, 80, 0);

enum class ColourMap : std::uint8_t { Viridis, Grey, Diverging };

/// Viridis, from a polynomial fit: dark violet at 0, yellow at 1, and even in lightness between.
SV_HOST_DEVICE inline Rgba viridisColour(double t) {
    const auto channel = [t](double c0, double c1, double c2, double c3, double c4, double c5) {
        const double level = c0 + t * (c1 + t * (c2 + t * (c3 + t * (c4 + t * c5))));
        return static_cast<unsigned>(fmin(fmax(level, 0.0), 255.0));
    };
    return packRgb(channel(71.9, -34.3, 541.3, -3684.2, 6300.5, -2943.8),
                   channel(0.8, 408.9, -479.1, 677.4, -422.6, 44.7),
                   channel(78.5, 652.3, -2998.3, 7226.1, -8373.9, 3441.3));
}

/// Blue at 0, light grey at a half and red at 1.
SV_HOST_DEVICE inline Rgba divergingColour(double t) {
    const double away = fabs(2 * t - 1);
    const auto channel = [away](double halfway, double end) { // a parabola through three levels
        constexpr double centre = 228;
        return static_cast<unsigned>(centre + away * (4 * halfway - 3 * centre - end +
                                                      away * (2 * centre - 4 * halfway + 2 * end)));
    };
    return t < 0.5 ? packRgb(channel(110, 20), channel(165, 70), channel(215, 150))
                   : packRgb(channel(225, 160), channel(130, 20), channel(105, 35));
}

/// Positions outside 0 to 1 take the colour of the nearer end.
SV_HOST_DEVICE inline Rgba scaleColour(double position, ColourMap map = ColourMap::Viridis) {
    const double t = fmin(fmax(position, 0.0), 1.0);
    if (map == ColourMap::Grey) {
        const auto level = static_cast<unsigned>(rint(t * 255));
        return packRgb(level, level, level);
    }
    return map == ColourMap::Viridis ? viridisColour(t) : divergingColour(t);
}

/// For NaN and the infinities. White and orange are too near the other maps' own colours.
SV_HOST_DEVICE inline Rgba offScaleColour(double value, ColourMap map) {
    if (std::isnan(value)) {
        return nanColour;
    }
    if (map == ColourMap::Viridis) {
        return value > 0 ? Rgba{positiveInfinityColour} : Rgba{negativeInfinityColour};
    }
    return value > 0 ? packRgb(255, 214, 0) : packRgb(0, 170, 90);
}

/// Where `value` lies between the ends of a scale; halving first keeps the span finite.
SV_HOST_DEVICE inline double scalePosition(double value, double low, double high) {
    return high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
}

/// Takes values to positions, 0 at `low` and 1 at `high`.
struct Scale {
    double low = 0;
    double high = 1;
    /// Zero on a linear scale. A logarithmic one that reaches zero is mirrored there, and is nearly
    /// linear for magnitudes under this.
    double knee = 0;

    [[nodiscard]] SV_HOST_DEVICE double positionOf(double value) const {
        if (knee == 0 || high <= low) {
            return high == low && value != low ? (value < low ? -1 : 2)
                                               : scalePosition(value, low, high);
        }
        return low > 0 && value <= 0 ? -1 : scalePosition(warp(value), warp(low), warp(high));
    }

    [[nodiscard]] double valueAt(double position) const {
        if (position <= 0 || position >= 1 || high <= low) {
            return position <= 0 ? low : high;
        }
        if (knee == 0) {
            return low * (1 - position) + high * position;
        }
        const double warped = warp(low) * (1 - position) + warp(high) * position;
        return low > 0 ? exp(warped) : copysign(knee * expm1(fabs(warped)), warped);
    }

    [[nodiscard]] SV_HOST_DEVICE double warp(double value) const {
        return low > 0 ? log(value) : copysign(log1p(fabs(value) / knee), value);
    }
};

} // namespace strideview
