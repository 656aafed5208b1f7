#pragma once

#include "core/base/progress.h"
#include "core/matrix/matrix.h"

namespace strideview {

enum class Pattern : std::uint8_t {
    /// 1, 2, 3, ... so that a cell is known by its value wherever it is copied.
    Counting,
    /// A cold plate with a heated edge and hot spots, from 0 to 100: work for `relax`.
    HotPlate,
    /// The same values from 0 to 100 in every run.
    Random,
};

inline constexpr std::array allPatterns{Pattern::Counting, Pattern::HotPlate, Pattern::Random};

std::string_view nameOf(Pattern pattern);

Matrix makeSample(Pattern pattern, const Shape& shape, ElementType type,
                  const Progress& progress = {});

} // namespace strideview
