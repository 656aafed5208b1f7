#pragma once

#include "kernels/inspect/colours.h"
#include "kernels/inspect/field.h"

#include <type_traits>

// The paint kernel's arithmetic. Both devices are compiled without fused multiply-add, so they
// agree to the last bit, but for their libraries' logarithms and phases.

namespace strideview {

/// Which part of which slice goes into a picture of `width` by `height` pixels, and how.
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
    /// As in Scale.
    double knee = 0;
    ColourMap map = ColourMap::Viridis;
    ComplexPart part = ComplexPart::Magnitude;
    /// A cell's height over its width.
    double cellAspect = 1;
    /// If present, the difference from it is painted.
    Operand subtrahend{};
    /// The first three slices are painted together, as red, green and blue. Of a difference, the
    /// largest in any slice is painted.
    bool inColour = false;

    [[nodiscard]] SV_HOST_DEVICE double rowsPerPixel() const { return cellsPerPixel / cellAspect; }
    [[nodiscard]] SV_HOST_DEVICE Scale scale() const { return {low, high, knee}; }
    [[nodiscard]] SV_HOST_DEVICE Rgba colourOf(double value) const {
        return std::isfinite(value) ? scaleColour(scale().positionOf(value), map)
                                    : offScaleColour(value, map);
    }
};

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

/// The number that stands for a pixel's cells: their mean, or in a difference the largest in
/// magnitude. A NaN wins over all, and an infinity over the rest, so one bad cell stays visible.
class PixelBlend {
public:
    SV_HOST_DEVICE PixelBlend(ComplexPart part, bool largestWins, double mostCells)
        : m_part(part), m_largestWins(largestWins), m_weight(1 / mostCells) {}

    [[gnu::always_inline]] SV_HOST_DEVICE void add(const CellValue& value) {
        ++m_count;
        // Angles have no mean, so a phase is that of the mean value.
        const double number =
            partOf(value, m_part == ComplexPart::Phase ? ComplexPart::Magnitude : m_part);
        if (!std::isfinite(number)) {
            m_bad = std::isnan(m_bad) ? m_bad : number;
        } else if (m_largestWins) {
            if (fabs(number) > m_largest) {
                m_largest = fabs(number);
                m_value = m_part == ComplexPart::Phase ? value : CellValue{number};
            }
        } else if (m_part == ComplexPart::Phase) {
            m_value.real += value.real * m_weight;
            m_value.imaginary += value.imaginary * m_weight;
        } else {
            m_value.real += number * m_weight;
            m_least = number < m_least ? number : m_least;
            m_most = number > m_most ? number : m_most;
        }
    }

    [[nodiscard]] SV_HOST_DEVICE std::size_t count() const { return m_count; }

    /// `filled` is the share of `mostCells` that were added: ragged rows leave gaps.
    [[nodiscard]] SV_HOST_DEVICE double number(double filled) const {
        if (m_bad != 0) {
            return m_bad;
        }
        if (m_part == ComplexPart::Phase || m_largestWins) {
            return partOf(m_value,
                          m_part == ComplexPart::Phase ? ComplexPart::Phase : ComplexPart::Real);
        }
        // Rounding must not take the mean of equal cells off their value.
        return fmin(fmax(m_value.real / filled, m_least), m_most);
    }

private:
    ComplexPart m_part;
    bool m_largestWins;
    double m_weight;
    std::size_t m_count = 0;
    double m_bad = 0;
    double m_largest = 0;
    double m_least = HUGE_VAL;
    double m_most = -HUGE_VAL;
    CellValue m_value;
};

template <class Reach>
SV_HOST_DEVICE void blendCells(PixelBlend& blend, const CellField& field, std::size_t slice,
                               CellSpan rows, CellSpan columns, const Reach& reach) {
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
        field.visitRow(slice, row, columns.begin, columns.end, 1, reach,
                       [&blend](std::size_t /*column*/, const CellValue& value,
                                const CellValue& /*other*/) { blend.add(value); });
    }
}

template <class Reach>
SV_HOST_DEVICE Rgba paintCells(const Operand& matrix, const Viewport& viewport, CellSpan rows,
                               CellSpan columns, const Reach& reach) {
    const auto area = static_cast<double>((rows.end - rows.begin) * (columns.end - columns.begin));
    if (area == 0) {
        return viewport.background;
    }
    const CellField field{matrix, viewport.subtrahend, viewport.part};
    const bool mixes = viewport.inColour && !field.subtrahend.present();
    const std::size_t first = viewport.inColour ? 0 : viewport.slice;
    const std::size_t end = mixes ? 3 : viewport.inColour ? matrix.view.slices : first + 1;
    PixelBlend blend(field.part(), field.subtrahend.present(), area);
    Rgba mixed = packRgb(0, 0, 0);
    for (std::size_t slice = first; slice < end; ++slice) {
        blendCells(blend, field, slice, rows, columns, reach);
        if (mixes) {
            const double level = blend.number(1);
            if (!std::isfinite(level)) {
                return viewport.colourOf(level);
            }
            mixed |= scaleColour(viewport.scale().positionOf(level), ColourMap::Grey) &
                     0xffU << 8 * slice;
            blend = PixelBlend(field.part(), false, area);
        }
    }
    if (mixes) {
        return mixed;
    }
    return blend.count() == 0
               ? viewport.background
               : viewport.colourOf(blend.number(static_cast<double>(blend.count()) / area));
}

/// For cells of the C++ type T.
template <class T, class Reach>
Rgba paintCells(const MatrixView& matrix, const Viewport& viewport, CellSpan rows, CellSpan columns,
                const Reach& reach) {
    for (const ElementType type : allElementTypes) {
        if (visitElementType(type, [](auto value) { return std::is_same_v<decltype(value), T>; })) {
            return paintCells(Operand{matrix, type}, viewport, rows, columns, reach);
        }
    }
    return viewport.background;
}

} // namespace strideview
