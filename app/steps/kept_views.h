#pragma once

#include "app/steps/scene/forms.h"

// How far a choice of "View as" reaches: to an array's other copy, and to later runs.

namespace strideview {

class Plan;

/// The allocations that change with this one: the other rows of its table, and the array's copy on
/// the other side if that has the same type and size.
std::vector<BlockId> viewedTogether(const Plan& plan, BlockId block);

/// Choices by an allocation's name and by whether it is on the device, which another run of the
/// program has too.
using KeptViews = std::map<std::pair<std::string, bool>, ViewAs>;

KeptViews keptViewsOf(const Plan& plan);
ViewChoices choicesFor(const Trace& trace, const KeptViews& views);

} // namespace strideview
