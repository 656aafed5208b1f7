#pragma once

#include "core/fix/edits.h"
#include "core/fix/syntax_tree.h"

namespace strideview {

/// Edits that may cure a finding. Only a trial shows whether they do.
struct Fix {
    /// What it does, as an order without a full stop: "Copy the rows one by one".
    std::string title;
    /// They count bytes of the text of the finding's file, as UTF-8.
    Edits edits;
};

/// The candidates for a finding in the tree's file, the likeliest first. Nothing is run.
std::vector<Fix> fixesFor(const SyntaxTree& tree, const Trace& trace, const StepFinding& found);

/// The file that a finding is in, and that its fixes edit. It is null if the finding has no place.
const SourceFile* sourceOf(const Trace& trace, const Finding& finding);

/// Works out the fixes for the findings of a run, and parses each file when it is first needed.
class FixFinder {
public:
    /// The request and the trace must outlive it.
    FixFinder(const ProgramRequest& request, const Trace& trace, Progress progress)
        : m_request(request), m_trace(trace), m_progress(std::move(progress)) {}

    /// `finding` counts the trace's findings from 0.
    std::vector<Fix> fixesFor(std::size_t finding);

private:
    const ProgramRequest& m_request;
    const Trace& m_trace;
    Progress m_progress;
    std::map<std::string, SyntaxTree> m_trees;
};

} // namespace strideview
