#include "core/fix/rounds.h"

#include "core/base/text.h"

#include <QDeadlineTimer>
#include <fmt/core.h>

namespace strideview {
namespace {

struct ChosenFix {
    std::size_t finding;
    Fix fix;
    Trial trial;
};

/// The first good fix that brings nothing new to light or, if there is none, the first good one.
std::optional<ChosenFix> bestFixFor(const ProgramRequest& request, FixFinder& finder,
                                    const Trace& trace, std::size_t finding,
                                    const std::function<bool()>& mayGoOn,
                                    const Progress& progress) {
    std::optional<ChosenFix> best;
    for (Fix& fix : finder.fixesFor(finding)) {
        if (!mayGoOn()) {
            break;
        }
        Trial trial = tryFix(request, trace, finding, fix, progress);
        const bool clean = trial.good && trial.newFindings == 0;
        if (clean || (trial.good && !best)) {
            best = {finding, std::move(fix), std::move(trial)};
        }
        if (clean) {
            break;
        }
    }
    return best;
}

} // namespace

FixedProgram fixRoundAfterRound(ProgramRequest request, const RoundLimits& limits,
                                const Progress& progress) {
    const QDeadlineTimer deadline(static_cast<qint64>(std::min(limits.seconds, 1e9) * 1000));
    FixedProgram fixed{EditedText(request.text.toStdString()), runProgram(request, progress)};
    const auto mayGoOn = [&] {
        fixed.limitReached =
            *request.stop                         ? "it was stopped"
            : deadline.hasExpired()               ? fmt::format("{} s have passed", limits.seconds)
            : fixed.fixes.size() >= limits.rounds ? "it has made " + counted(limits.rounds, "round")
                                                  : "";
        return fixed.limitReached.empty();
    };
    while (fixed.result.trace && !fixed.result.trace->findings().empty() && mayGoOn()) {
        const std::shared_ptr<const Trace> trace = fixed.result.trace;
        FixFinder finder(request, *trace, progress);
        const std::string& firstFile = trace->header().sources.front().name;
        std::optional<ChosenFix> chosen;
        // What comes after an error that has no cure may only follow from it, so it is left alone.
        for (std::size_t index = 0; !chosen && index < trace->findings().size(); ++index) {
            if (!limits.onlyFirstFile || trace->findings()[index].finding.place.file == firstFile) {
                chosen = bestFixFor(request, finder, *trace, index, mayGoOn, progress);
            }
            if (trace->findings()[index].finding.severity == Severity::Error) {
                break;
            }
        }
        if (!chosen) {
            break;
        }
        Finding finding = trace->findings()[chosen->finding].finding;
        const SourceFile& source = *sourceOf(*trace, finding);
        EditedText& text = source.name == firstFile
                               ? fixed.text
                               : fixed.others.try_emplace(source.name, source.text).first->second;
        finding.place.line = text.originOf(finding.place.line);
        fixed.fixes.push_back({finding, chosen->fix.title, text.apply(chosen->fix.edits)});
        fixed.result = std::move(chosen->trial.result);
        request = withText(request, source.name, chosen->trial.text);
    }
    return fixed;
}

} // namespace strideview
