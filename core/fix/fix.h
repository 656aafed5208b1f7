#pragma once

#include "core/fix/edits.h"
#include "core/fix/syntax_tree.h"

namespace strideview {

/// Edits that may cure a finding. Only a trial shows whether they do.
struct Fix {
    /// What it does, as an order without a full stop: "Copy the rows one by one".
    std::string title;
    /// They count bytes of the text that was run, as UTF-8.
    Edits edits;
};

/// The candidates for a finding in the program's own file, the likeliest first. Nothing is run.
std::vector<Fix> fixesFor(const SyntaxTree& tree, const Trace& trace, const StepFinding& found);

} // namespace strideview
