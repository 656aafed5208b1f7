#pragma once

#include "core/layout/matrix_view.h"
#include "core/matrix/scalars.h"

// The paint kernel's arithmetic. It is the same on the CPU and the GPU to the last bit: both are
// compiled without fused multiply-add.

namespace strideview {

/// Red in the lowest byte, so the bytes lie as R, G, B, A.
using Rgba = std::uint32_t;

SV_HOST_DEVICE constexpr Rgba packRgb(unsigned red, unsigned green, unsigned blue) {
    return red | green << 8U | blue << 16U | 0xff00'0000U;
}

// None of these is on the colour scale.
inline constexpr Rgba nanColour = packRgb(255, 0, 200);
inline constexpr Rgba positiveInfinityColour = packRgb(255, 255, 255);
inline constexpr Rgba negativeInfinityColour = packRgb(230, 80, 0);

/// Which part of which slice goes into a picture of `width` by `height` pixels.
struct Viewport {
    int width = 0;
    int height = 0;
    std::size_t slice = 0;
    /// In cells, at the picture's top left corner; they may lie outside the matrix.
    double left = 0;
    double top = 0;
    double cellsPerPixel = 1;
    /// The ends of the colour scale.
    double low = 0;
    double high = 1;
    Rgba background = packRgb(0, 0, 0);
};

/// Viridis, from a polynomial fit: dark violet at 0, yellow at 1, and even in lightness between.
SV_HOST_DEVICE inline Rgba scaleColour(double position) {
    const double t = fmin(fmax(position, 0.0), 1.0);
    const auto channel = [t](double c0, double c1, double c2, double c3, double c4, double c5) {
        const double level = c0 + t * (c1 + t * (c2 + t * (c3 + t * (c4 + t * c5))));
        return static_cast<unsigned>(fmin(fmax(level, 0.0), 255.0));
    };
    return packRgb(channel(71.9, -34.3, 541.3, -3684.2, 6300.5, -2943.8),
                   channel(0.8, 408.9, -479.1, 677.4, -422.6, 44.7),
                   channel(78.5, 652.3, -2998.3, 7226.1, -8373.9, 3441.3));
}

/// Where `value` lies between the ends of a scale; halving first keeps the span finite.
SV_HOST_DEVICE inline double scalePosition(double value, double low, double high) {
    return high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
}

struct CellSpan {
    std::size_t begin;
    std::size_t end;
};

/// The cells of one pixel along an axis. Zoomed out, each cell belongs to exactly one pixel.
SV_HOST_DEVICE inline CellSpan cellsOfPixel(int pixel, double origin, double cellsPerPixel,
                                            std::size_t cells) {
    const double begin = floor(origin + pixel * cellsPerPixel);
    const double end = fmax(floor(origin + (pixel + 1) * cellsPerPixel), begin + 1);
    const auto limit = static_cast<double>(cells);
    return {static_cast<std::size_t>(fmin(fmax(begin, 0.0), limit)),
            static_cast<std::size_t>(fmin(fmax(end, 0.0), limit))};
}

/// The mean of a pixel's cells, except that any non-finite one wins: one bad cell stays visible.
template <class T, class Reach>
SV_HOST_DEVICE Rgba paintCells(const MatrixView& matrix, const Viewport& viewport, CellSpan rows,
                               CellSpan columns, const Reach& reach) {
    const auto count = static_cast<double>((rows.end - rows.begin) * (columns.end - columns.begin));
    if (count == 0) {
        return viewport.background;
    }
    const double weight = 1 / count;
    double mean = 0;
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
        const T* cells = matrix.row<T>(viewport.slice, row, reach);
        for (std::size_t column = columns.begin; column < columns.end; ++column) {
            mean += shade(cells[column]) * weight;
        }
    }
    if (std::isnan(mean)) {
        return nanColour;
    }
    if (std::isinf(mean)) {
        return mean > 0 ? positiveInfinityColour : negativeInfinityColour;
    }
    return scaleColour(scalePosition(mean, viewport.low, viewport.high));
}

} // namespace strideview
