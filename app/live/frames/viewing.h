#pragma once

#include "app/jobs/live_session.h"

#include <algorithm>

namespace strideview {

/// How numbers become colours.
struct Look {
    ColourMap map = ColourMap::Viridis;
    bool logarithmic = false;
    /// Low and high. Otherwise the range is that of the slice on show.
    std::optional<std::pair<double, double>> ends{};

    [[nodiscard]] ScaleChoice scaleChoice() const {
        return {logarithmic, map == ColourMap::Diverging, ends};
    }
};

/// Pictures of one family share their colours, so that they can be compared by eye.
enum class Family : std::uint8_t { Values, Spectrum, Difference };

/// All that the user has chosen about the pictures, but for zoom and pan.
struct Viewing {
    std::vector<Subject> shown{Subject::Result};
    /// The picture that the charts and the colour controls are about; one of `shown`.
    Subject active = Subject::Result;
    ComplexPart part = ComplexPart::Magnitude;
    /// By Family.
    std::array<Look, 3> looks{Look{}, Look{.logarithmic = true}, Look{ColourMap::Diverging}};
    bool padding = false;
    bool charts = true;
    /// The second file. Without one, the result is compared with the input.
    std::shared_ptr<const Matrix> reference;
    Tolerance tolerance;

    [[nodiscard]] bool shows(Subject subject) const {
        return std::ranges::count(shown, subject) > 0;
    }
    /// Whether mismatches are counted.
    [[nodiscard]] bool compares() const { return reference || shows(Subject::Difference); }
};

} // namespace strideview
