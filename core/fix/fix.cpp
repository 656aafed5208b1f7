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
    if (found.finding.place.file == trace.header().sources.front().name) {
        const Evidence evidence(tree.file(), trace, found);
        for (const FixRule& rule : fixRules) {
            if (matchesWhole(found.finding.kind, rule.kinds)) {
                rule.propose(evidence, fixes);
            }
        }
    }
    return fixes.all();
}

} // namespace strideview
