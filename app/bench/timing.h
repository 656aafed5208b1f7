#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace strideview {

/// Repeated measurements of one thing, in milliseconds.
struct Timing {
    double median = 0;
    double lowerQuartile = 0;
    double upperQuartile = 0;
    double least = 0;
    double most = 0;
    std::size_t samples = 0;

    /// There is at least one. Quartiles lie between samples, as NumPy's do.
    static Timing of(std::vector<double> milliseconds);
};

/// Medians within this share of the smaller one tie.
inline constexpr double tieMargin = 0.03;

/// Whether the ranges between the quartiles overlap, or the medians are within tieMargin.
bool areTied(const Timing& a, const Timing& b);

/// Three digits, and never an exponent: "0.00512", "33.2", "1250".
std::string threeDigits(double number);

} // namespace strideview
