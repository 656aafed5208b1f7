#include "core/fix/fix.h"

#include "core/fix/rules/rules.h"

namespace strideview {
namespace {

struct FixRule {
    /// A regular expression for the kinds of finding that it is for.
    const char* kinds;
    void (*propose)(const Evidence&, Fixes&);
};

/// For each kind, the rules stand in the order in which their candidates are tried.
constexpr std::array fixRules{
    FixRule{".*", mendAllocationArguments},
    FixRule{"table-as-data|copy-overrun|copy-direction|partial-.*", mendAddressesInCopy},
    FixRule{"table-as-data|copy-overrun|partial-pointer", mendTableCopy},
    FixRule{"copy-direction", mendDirection},
    FixRule{"pitch-mismatch|copy-overrun", mendPitchesInCopy},
    FixRule{"copy-overrun|partial-.*|table-as-data", mendCopySize},
    FixRule{"host-touches-device", mendHostAccess},
    FixRule{"device-touches-host", mendKernelArgument},
    FixRule{"out-of-bounds|padding-access|misaligned", mendPitchInKernel},
    FixRule{"out-of-bounds|padding-access", mendBounds},
    FixRule{"launch-config", mendRefusedLaunch},
    FixRule{"uninitialised", mendShortLaunch},
    FixRule{"uninitialised", mendUnwritten},
    FixRule{"race", mendRace},
    FixRule{"barrier-divergence", mendDivergentBarrier},
    FixRule{"missing-sync", mendMissingWait},
    FixRule{"use-after-free|bad-free", mendEarlyFree},
    FixRule{"bad-free", mendBadFree},
    FixRule{"leak", mendLeak}};

} // namespace

void Fixes::add(std::string title, Edits edits) {
    constexpr std::size_t mostFixes = 8;
    const std::optional<std::string> text = withEdits(m_source, edits);
    if (text && *text != m_source && m_fixes.size() < mostFixes && m_texts.insert(*text).second) {
        m_fixes.push_back({std::move(title), std::move(edits)});
    }
}

std::vector<Fix> fixesFor(const SyntaxTree& tree, const Trace& trace, const StepFinding& found) {
    Fixes fixes(tree.source());
    if (found.finding.place.file == tree.name()) {
        const Evidence evidence(tree.file(), trace, found);
        for (const FixRule& rule : fixRules) {
            if (matchesWhole(found.finding.kind, rule.kinds)) {
                rule.propose(evidence, fixes);
            }
        }
    }
    return fixes.all();
}

const SourceFile* sourceOf(const Trace& trace, const Finding& finding) {
    const std::vector<SourceFile>& sources = trace.header().sources;
    const auto found = std::ranges::find(sources, finding.place.file, &SourceFile::name);
    return found != sources.end() ? &*found : nullptr;
}

std::vector<Fix> FixFinder::fixesFor(std::size_t finding) {
    const StepFinding& found = m_trace.findings()[finding];
    const SourceFile* source = sourceOf(m_trace, found.finding);
    if (source == nullptr) {
        return {};
    }
    const SyntaxTree& tree =
        m_trees.try_emplace(source->name, m_request, *source, m_progress).first->second;
    return strideview::fixesFor(tree, m_trace, found);
}

} // namespace strideview
