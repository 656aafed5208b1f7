#pragma once

#include <QImage>
#include <QSet>

namespace strideview::test {

/// The number of different colours in an image of 32 bits a pixel.
inline qsizetype coloursIn(const QImage& image) {
    const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
    return QSet<QRgb>(pixels, pixels + qsizetype{image.width()} * image.height()).size();
}

} // namespace strideview::test
