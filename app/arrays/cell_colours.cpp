#include "app/arrays/cell_colours.h"

#include <algorithm>
#include <cmath>

namespace strideview {
namespace {

/// Okabe and Ito's colours without their oranges, which mean something else here, and three more.
constexpr std::array<QRgb, 7> categoryColours{0xff56b4e9, 0xff009e73, 0xffcc79a7, 0xff0072b2,
                                              0xff9ccb3b, 0xff8a6fd1, 0xff3cc5c0};
constexpr QRgb notFiniteColour = 0xffc2188f;

/// Returns an index into the colours that differs from those of the neighbours on all sides.
std::size_t categoryOf(double value, const std::array<std::uint32_t, 3>& sizes) {
    const auto number = static_cast<std::uint64_t>(value);
    const std::uint64_t across = std::max(sizes[0], 1U);
    return (number % across + number / across * 3) % categoryColours.size();
}

} // namespace

QRgb blended(QRgb from, QRgb to, double share) {
    const auto between = [weight = static_cast<int>(256 * share)](int low, int high) {
        return low + (high - low) * weight / 256;
    };
    return qRgb(between(qRed(from), qRed(to)), between(qGreen(from), qGreen(to)),
                between(qBlue(from), qBlue(to)));
}

CellColouring::CellColouring(const Shading& shading, const Theme& theme, bool numbers)
    : m_shading(shading),
      m_theme(theme),
      m_numbers(numbers),
      m_low(theme.valueLow.rgb()),
      m_high(blended(theme.valueHigh.rgb(), theme.accent.rgb(), numbers ? 0.1 : 0.6)) {}

QRgb CellColouring::numberFill(const CellSample& sample) const {
    // Halves cannot overflow.
    const double range = m_shading.high / 2 - m_shading.low / 2;
    const double share =
        range > 0 ? std::clamp((sample.value / 2 - m_shading.low / 2) / range, 0.0, 1.0) : 0.35;
    switch (m_shading.kind) {
    case Shading::Kind::Grey:
        return blended(0xff000000, 0xffffffff, share);
    case Shading::Kind::Pixels: {
        const auto& [red, green, blue, alpha] = sample.pixel;
        return blended(m_theme.window.rgb(), qRgb(red, green, blue), alpha / 255.0);
    }
    case Shading::Kind::Categories:
        return blended(m_theme.window.rgb(),
                       categoryColours[categoryOf(sample.value, m_shading.indexSizes.value())],
                       m_numbers ? 0.5 : 0.7);
    case Shading::Kind::Plain:
        return m_theme.window.rgb();
    case Shading::Kind::Scale:
        break;
    }
    return blended(m_low, m_high, share);
}

QRgb CellColouring::plainFill(const CellSample& sample) const {
    switch (sample.state) {
    case CellState::Number:
        return numberFill(sample);
    case CellState::NotFinite:
        return notFiniteColour;
    case CellState::NotRecorded:
        return blended(m_theme.border.rgb(), m_theme.cellBorder.rgb(), 0.4);
    case CellState::Opaque:
        return m_theme.pointerTint.rgb();
    case CellState::Blank:
        return blended(m_theme.window.rgb(), m_theme.border.rgb(), 0.45);
    case CellState::Absent:
    case CellState::NeverWritten:
        break;
    }
    return m_theme.window.rgb();
}

QRgb CellColouring::fillOf(const CellSample& sample) const {
    if (sample.state == CellState::Absent) {
        return 0;
    }
    const QRgb fill = plainFill(sample);
    if (sample.state == CellState::NotFinite) {
        return fill;
    }
    if (sample.wrong) {
        return blended(m_theme.dangerTint.rgb(), m_theme.danger.rgb(), m_numbers ? 0.38 : 0.85);
    }
    if (sample.untouched) {
        const QRgb amber =
            blended(m_theme.movedTint.rgb(), m_theme.moved.rgb(), m_numbers ? 0.12 : 0.3);
        const bool image =
            m_shading.kind == Shading::Kind::Grey || m_shading.kind == Shading::Kind::Pixels;
        return blended(fill, amber,
                       sample.state == CellState::NeverWritten ? 0.55
                       : image                                 ? 0.82
                                                               : 0.88);
    }
    return sample.idle ? blended(fill, m_theme.window.rgb(), 0.8) : fill;
}

QRgb CellColouring::inkOn(QRgb fill, const CellSample& sample) const {
    if (sample.idle) {
        return blended(m_theme.quietText.rgb(), fill, 0.3);
    }
    const bool lightFill = qGray(fill) > 132;
    if (lightFill != (m_theme.window.lightness() > 128)) {
        return lightFill ? Theme::light().text.rgb() : 0xffffffff;
    }
    const bool quiet = sample.state != CellState::Number || m_shading.kind == Shading::Kind::Plain;
    return (quiet && sample.state != CellState::NotFinite ? m_theme.quietText : m_theme.text).rgb();
}

QRgb CellColouring::pixelOf(const Raster& raster, const SheetRect& samples) const {
    const CellSample* chosen = nullptr;
    double sum = 0;
    double count = 0;
    for (std::size_t y = samples.y; y < std::min(samples.y + samples.height, raster.rows); ++y) {
        for (std::size_t x = samples.x; x < std::min(samples.x + samples.width, raster.columns);
             ++x) {
            const CellSample& sample = raster.samples[y * raster.columns + x];
            chosen = chosen == nullptr || sample.urgency() > chosen->urgency() ? &sample : chosen;
            sum += sample.state == CellState::Number ? sample.value : 0;
            count += sample.state == CellState::Number ? 1 : 0;
        }
    }
    CellSample shown = chosen != nullptr ? *chosen : CellSample();
    if (shown.state == CellState::Number && !m_shading.indexSizes && std::isfinite(sum)) {
        shown.value = sum / count;
    }
    return fillOf(shown);
}

const QImage& CellColouring::imageOf(const Raster& raster, QSizeF pixels) const {
    const auto perPixel = [](std::size_t samples, double room) {
        return divideRoundingUp(samples, static_cast<std::size_t>(std::clamp(room, 1.0, 1e9)));
    };
    const std::size_t across = perPixel(raster.columns, pixels.width());
    const std::size_t down = perPixel(raster.rows, pixels.height());
    const std::array<double, 6> key{static_cast<double>(across),
                                    static_cast<double>(down),
                                    m_shading.low,
                                    m_shading.high,
                                    static_cast<double>(m_high),
                                    static_cast<double>(m_shading.kind)};
    if (!raster.image.isNull() && raster.imageKey == key) {
        return raster.image;
    }
    const std::size_t width = divideRoundingUp(raster.columns, across);
    const std::size_t height = divideRoundingUp(raster.rows, down);
    raster.imageKey = key;
    raster.image = QImage(static_cast<int>(width), static_cast<int>(height),
                          QImage::Format_ARGB32_Premultiplied);
    for (std::size_t y = 0; y < height && !raster.image.isNull(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(raster.image.scanLine(static_cast<int>(y)));
        for (std::size_t x = 0; x < width; ++x) {
            line[x] = pixelOf(raster, {x * across, y * down, across, down});
        }
    }
    return raster.image;
}

} // namespace strideview
