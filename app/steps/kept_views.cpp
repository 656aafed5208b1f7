#include "app/steps/kept_views.h"

#include "app/steps/scene/names.h"
#include "core/trace/narration.h"

namespace strideview {
namespace {

KeptViews::key_type keptNameOf(const Block& block) {
    return {withoutIndices(block.name), block.onDevice()};
}

} // namespace

std::vector<BlockId> viewedTogether(const Plan& plan, BlockId block) {
    const Figure* own = plan.figureOf(block);
    const ElementForm& element = *plan.formOf(block).element;
    if (own == nullptr || own->isTable(block) || &element != own->form().element) {
        return {block};
    }
    std::vector<BlockId> together;
    for (const Figure* figure : plan.bands()[plan.bandOf(block)].figures()) {
        const bool copy = figure->cells == own->cells && figure->blockCount == own->blockCount &&
                          (figure->form().pitchBytes == 0) == (own->form().pitchBytes == 0);
        for (const BlockId member : figure->members) {
            if (copy && member != noBlock && plan.formOf(member).element->name == element.name) {
                together.push_back(member);
            }
        }
    }
    return together;
}

KeptViews keptViewsOf(const Plan& plan) {
    KeptViews views;
    for (const auto& [id, view] : plan.choices()) {
        if (const Block& block = plan.trace().block(id); !block.name.empty()) {
            views.emplace(keptNameOf(block), view);
        }
    }
    return views;
}

ViewChoices choicesFor(const Trace& trace, const KeptViews& views) {
    ViewChoices choices;
    for (std::size_t index = 0; !views.empty() && index < trace.blockCount(); ++index) {
        const auto id = static_cast<BlockId>(index);
        const Block& block = trace.block(id);
        // A pointer variable has the name of the allocation that it points to.
        const bool variable =
            block.allocation.storage != Storage::Allocated && holdsPointers(trace, block);
        if (const auto kept = views.find(keptNameOf(block)); kept != views.end() && !variable) {
            choices.emplace(id, kept->second);
        }
    }
    return choices;
}

} // namespace strideview
