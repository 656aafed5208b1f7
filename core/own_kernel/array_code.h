#pragma once

#include "core/own_kernel/launch_plan.h"

namespace strideview {

/// The host code that looks after one array of a launch. Each part is zero or more whole lines, not
/// yet indented. Each name that the code declares has a `$` before it, so that the caller can
/// change those that the user's file has taken.
struct ArrayCode {
    std::string allocate;
    std::string upload;
    std::string download;
    std::string release;
    /// These two are expressions: what the kernel is passed, and the pitch in bytes.
    std::string argument;
    std::string pitch;
};

/// The array's name in the host code, without the prefix that says where it lies.
std::string stemOf(const BoundArray& array);
/// How many elements the host's copy has.
std::string elementCountCode(const BoundArray& array);

ArrayCode codeFor(const BoundArray& array, bool layeredTexture);

} // namespace strideview
