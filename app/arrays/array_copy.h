#pragma once

#include "app/arrays/whole_array.h"
#include "app/jobs/source.h"

namespace strideview {

/// An array of a trace as a matrix of its own.
struct ArrayCopy {
    Source source;
    std::vector<std::string> notes{};
};

/// Work that makes a copy, and may run on any thread.
using ArrayCopier = std::function<ArrayCopy(const Progress&)>;

/// A cell that has no value becomes NaN, or 0 among whole numbers, and a note counts those. Fields
/// of several types become float64. Throws an Error if the array does not exist at that moment.
ArrayCopy copyOf(const WholeArray& array, Moment moment, Rendering rendering,
                 const Progress& progress = {});

} // namespace strideview
