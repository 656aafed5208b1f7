#pragma once

#include "app/arrays/page.h"
#include "app/style/theme.h"

namespace strideview {

/// Gives the samples of one pane their colours.
class CellColouring {
public:
    /// With `numbers`, the colours are mild enough for text to stand on them.
    CellColouring(const Shading& shading, const Theme& theme, bool numbers);

    /// An absent cell is transparent.
    [[nodiscard]] QRgb fillOf(const CellSample& sample) const;
    [[nodiscard]] QRgb inkOn(QRgb fill, const CellSample& sample) const;

    /// Returns the raster with a pixel for every few samples, so that it is no larger than
    /// `pixels`. An odd cell is never lost in this. The raster keeps the image for the next call.
    [[nodiscard]] const QImage& imageOf(const Raster& raster, QSizeF pixels) const;

private:
    [[nodiscard]] QRgb numberFill(const CellSample& sample) const;
    [[nodiscard]] QRgb plainFill(const CellSample& sample) const;
    [[nodiscard]] QRgb pixelOf(const Raster& raster, const SheetRect& samples) const;

    const Shading& m_shading;
    const Theme& m_theme;
    bool m_numbers;
    QRgb m_low;
    QRgb m_high;
};

/// Returns `from` at a share of 0, and `to` at 1.
QRgb blended(QRgb from, QRgb to, double share);

} // namespace strideview
