#pragma once

#include "app/steps/scene/figure.h"

namespace strideview {

/// Pointer variables that take turns in one place of the picture. No two are alive at once.
using PointerLine = std::vector<BlockId>;

/// A horizontal strip of the picture, with at most one figure on each side. A host figure and its
/// copy on the device share a band.
struct Band {
    std::optional<Figure> host;
    std::optional<Figure> device;
    std::string heading;
    /// The variables that point to the host figure, and those that point to the device figure or
    /// to its table on the host. They stand above the titles, the first one lowest.
    std::vector<PointerLine> leftPointers{};
    std::vector<PointerLine> rightPointers{};

    /// Returns the figures that the band has, the one on the host first.
    [[nodiscard]] std::vector<const Figure*> figures() const;
};

/// Whether the trace declares that two figures hold the same elements of one matrix.
bool holdSameElements(const Trace& trace, const Figure& a, const Figure& b);

/// Pairs host figures with device figures, and returns the bands from top to bottom. `figures` must
/// be in the order in which they appear in the trace.
std::vector<Band> arrangeInBands(const Trace& trace, std::vector<Figure> figures);

} // namespace strideview
