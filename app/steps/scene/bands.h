#pragma once

#include "app/steps/scene/figure.h"

namespace strideview {

/// Pointer variables that share a place, one after the other: no two are alive together.
using PointerLine = std::vector<BlockId>;

/// One line of the picture: what is copied across stands side by side.
struct Band {
    std::optional<Figure> host;
    std::optional<Figure> device;
    std::string heading;
    /// The variables that point to the host figure, and those that point to the device figure or
    /// to its table on the host. They stand above the titles, the first one lowest.
    std::vector<PointerLine> leftPointers{};
    std::vector<PointerLine> rightPointers{};

    /// Those that it has.
    [[nodiscard]] std::vector<const Figure*> figures() const;
};

/// For a matrix in the built-in layouts: figures pair up by the array that they hold.
std::vector<Band> bandsByArray(const Trace& trace, std::vector<Figure> figures);

/// For a program: figures pair up by the copies between them.
std::vector<Band> bandsByCopies(const Trace& trace, std::vector<Figure> figures);

} // namespace strideview
