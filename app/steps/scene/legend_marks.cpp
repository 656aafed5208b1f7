#include "app/steps/scene/legend_marks.h"

#include "app/steps/scene/scene.h"

#include <algorithm>

namespace strideview {
namespace {

LegendMarks marksThatHold(std::initializer_list<std::pair<LegendMark, bool>> candidates) {
    LegendMarks marks;
    for (const auto& [mark, holds] : candidates) {
        if (holds) {
            marks.insert(mark);
        }
    }
    return marks;
}

} // namespace

LegendMarks legendMarksIn(const Scene& scene) {
    using enum LegendMark;
    const auto anyCell = [&](const auto& test) { return std::ranges::any_of(scene.cells, test); };
    const auto looks = [&](CellLook look) {
        return anyCell([look](const SceneCell& cell) { return cell.look == look; });
    };
    const auto accessed = [&](CellAccess access) {
        return anyCell([access](const SceneCell& cell) { return cell.access == access; });
    };
    const auto points = [&](ArrowLook look) {
        return std::ranges::count(scene.arrows, look, &SceneArrow::look) > 0;
    };
    return marksThatHold({{Value, looks(CellLook::Value)},
                          {NeverWritten, looks(CellLook::NeverWritten)},
                          {JustWritten, anyCell(&SceneCell::written)},
                          {Padding, !scene.paddings.empty()},
                          {Freed, anyCell(&SceneCell::freed)},
                          {Pointer, points(ArrowLook::WithinSide)},
                          {AcrossSides, points(ArrowLook::AcrossSides)},
                          {Dangling, points(ArrowLook::Dangling)},
                          {Load, accessed(CellAccess::Load)},
                          {Store, accessed(CellAccess::Store)},
                          {AtFault, anyCell(&SceneCell::blamed)},
                          {OutOfBounds, looks(CellLook::OutOfBounds)}});
}

LegendMarks legendMarksOf(const Plan* plan) {
    using enum LegendMark;
    if (plan == nullptr) {
        return {Value, NeverWritten, JustWritten, Padding, Freed, Pointer, AcrossSides, Dangling};
    }
    const Trace& trace = plan->trace();
    bool frees = false;
    bool pointers = false;
    bool hostPointers = false;
    for (std::size_t index = 0; index < trace.blockCount(); ++index) {
        const auto id = static_cast<BlockId>(index);
        const bool points = plan->formOf(id).element->hasPointers;
        frees = frees || trace.block(id).freedAt;
        pointers = pointers || points;
        hostPointers = hostPointers || (points && !trace.block(id).onDevice());
    }
    const auto strays = [](const StepFinding& found) { return !found.finding.strays.empty(); };
    return marksThatHold({{Value, true},
                          {NeverWritten, true},
                          {JustWritten, true},
                          {Padding, plan->hasPadding()},
                          {Freed, frees},
                          {Pointer, pointers},
                          {AcrossSides, hostPointers},
                          {Dangling, pointers && frees},
                          {AtFault, !trace.findings().empty()},
                          {OutOfBounds, std::ranges::any_of(trace.findings(), strays)}});
}

} // namespace strideview
