#pragma once

#include <cstdint>
#include <set>

namespace strideview {

class Plan;
struct Scene;

/// What the legend can explain, in the order of its entries.
enum class LegendMark : std::uint8_t {
    Value,
    NeverWritten,
    JustWritten,
    Padding,
    Freed,
    Pointer,
    AcrossSides,
    Dangling,
    Load,
    Store,
    AtFault,
    OutOfBounds,
};

using LegendMarks = std::set<LegendMark>;

/// Returns the marks that are drawn in a scene.
LegendMarks legendMarksIn(const Scene& scene);

/// Returns the marks that the steps of a trace can have while no thread is followed. It is for one
/// legend that serves many pictures. Without a plan, they are those of any trace with no findings.
LegendMarks legendMarksOf(const Plan* plan);

} // namespace strideview
