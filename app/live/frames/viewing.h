#pragma once

#include "app/jobs/live_session.h"

#include <algorithm>

namespace strideview {

/// How numbers become colours.
struct Colouring {
    ColourMap map = ColourMap::Viridis;
    bool logarithmic = false;
    /// The low and the high end of the scale. Without them, it spans the slice that is shown.
    std::optional<std::pair<double, double>> ends{};

    [[nodiscard]] ScaleChoice scaleChoice() const {
        return {logarithmic, map == ColourMap::Diverging, ends};
    }
};

/// Pictures of one family share their colours, so that they can be compared by eye.
enum class ColourFamily : std::uint8_t { Values, Spectrum, Difference };

/// All that the user has chosen about the pictures, but for zoom and pan.
struct Viewing {
    std::vector<Subject> shown{Subject::Result};
    /// The charts and the colour controls are about this picture, which is one of `shown`.
    Subject active = Subject::Result;
    ComplexPart part = ComplexPart::Magnitude;
    /// There is one for each ColourFamily, in its order.
    std::array<Colouring, 3> looks{Colouring{}, Colouring{.logarithmic = true},
                                   Colouring{ColourMap::Diverging}};
    /// A picture that has channels is shown in colour, and not one channel at a time.
    bool inColour = true;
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
