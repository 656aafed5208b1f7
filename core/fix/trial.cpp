#include "core/fix/trial.h"

#include "core/base/text.h"
#include "core/fix/edited_text.h"

#include <QFileInfo>
#include <fmt/core.h>

namespace strideview {
namespace {

/// Tells how far two runs have come in terms that hold for both: by how many CUDA calls and
/// launches they have made on lines that the fix has left as they are.
class RunProgress {
public:
    RunProgress(const Trace& trace, const std::string& file,
                const std::function<bool(std::uint32_t)>& isChanged) {
        std::size_t calls = 0;
        for (std::size_t index = 0; index < trace.stepCount(); ++index) {
            m_callsBefore.push_back(calls);
            const Step step = trace.step(index);
            const bool isCall = step.kind == CallKind::Launch || step.function.starts_with("cuda");
            if (isCall && step.place &&
                (step.place->file != file || !isChanged(step.place->line))) {
                calls += step.repeats;
            }
        }
    }

    [[nodiscard]] std::size_t at(std::size_t step) const { return m_callsBefore.at(step); }
    [[nodiscard]] std::size_t atEnd() const { return m_callsBefore.back(); }
    /// The last step before which there are no more than this many calls.
    [[nodiscard]] std::size_t lastStepAt(std::size_t calls) const {
        const auto after = std::ranges::upper_bound(m_callsBefore, calls) - m_callsBefore.begin();
        return static_cast<std::size_t>(after) - 1;
    }

private:
    std::vector<std::size_t> m_callsBefore;
};

/// It names the finding's file unless that is `file`.
std::string mentionOf(const Finding& finding, const std::string& file) {
    return fmt::format("line {}{}: {}", finding.place.line,
                       finding.place.file == file ? "" : " of " + finding.place.file,
                       finding.title);
}

std::string verdictOnCure(const std::vector<StepFinding>& left, const std::string& file) {
    return left.empty() ? "The finding is gone, and no other is left."
                        : fmt::format("The finding is gone. {} left, the first on {}.",
                                      left.size() == 1 ? "One is" : grouped(left.size()) + " are",
                                      mentionOf(left.front().finding, file));
}

/// The lines of the original that are still there as they were.
std::set<std::uint32_t> untouchedLinesOf(const EditedText& edited, qsizetype lineCount) {
    std::set<std::uint32_t> untouched;
    for (std::uint32_t line = 1; line <= lineCount; ++line) {
        untouched.insert(edited.isChanged(line) ? 0 : edited.originOf(line));
    }
    return untouched;
}

void judge(Trial& trial, const Trace& before, const StepFinding& cured, const EditedText& edited) {
    const Trace& after = *trial.result.trace;
    const std::string& file = cured.finding.place.file;
    const std::set<std::uint32_t> untouched = untouchedLinesOf(edited, trial.text.count('\n') + 1);
    const RunProgress oldRun(before, file,
                             [&](std::uint32_t line) { return !untouched.contains(line); });
    const RunProgress newRun(after, file,
                             [&](std::uint32_t line) { return edited.isChanged(line); });
    const std::size_t point = oldRun.at(cured.step);
    // If the fix has changed the finding's own call, that call comes just before the next that
    // counts.
    const std::optional<SourcePlace> call = before.step(cured.step).place;
    const bool replaced = call && call->file == file && !untouched.contains(call->line);
    trial.step = newRun.lastStepAt(point);
    trial.step -= replaced && trial.step > 0 && newRun.at(trial.step - 1) == point ? 1 : 0;
    const auto placeBefore = [&](SourcePlace place) {
        place.line = place.file == file ? edited.originOf(place.line) : place.line;
        return place;
    };
    for (const auto& [step, finding] : after.findings()) {
        const SourcePlace place = placeBefore(finding.place);
        const auto isSame = [&](const StepFinding& old) {
            return old.finding.kind == finding.kind && old.finding.place == place;
        };
        // Several leaks can share a line, and the title has each one's name.
        const bool otherLeak = finding.kind == "leak" && finding.title != cured.finding.title;
        if (isSame(cured) && !otherLeak) {
            trial.verdict = "The finding is still there.";
            return;
        }
        if (std::ranges::any_of(before.findings(), isSame)) {
            continue;
        }
        // At the same point, a launch may go on to a mistake on a line of its own.
        const bool inItsPlace =
            place == cured.finding.place ||
            (finding.place.file == file && edited.isChanged(finding.place.line));
        if (finding.kind != "leak" &&
            (newRun.at(step) < point || (newRun.at(step) == point && inItsPlace))) {
            trial.verdict =
                "It brings a new finding in its place, on " + mentionOf(finding, file) + ".";
            return;
        }
        ++trial.newFindings;
    }
    if (newRun.atEnd() < point || trial.result.outcome == Outcome::Stopped) {
        trial.verdict = "The program no longer gets as far.";
        trial.verdict +=
            trial.result.ending.empty() ? "" : " It ended: " + trial.result.ending + ".";
        return;
    }
    trial.good = true;
    trial.verdict = verdictOnCure(after.findings(), file);
}

} // namespace

ProgramRequest withText(ProgramRequest request, const std::string& name, const QString& text) {
    if (name == QFileInfo(request.path).fileName().toStdString()) {
        request.text = text;
    } else {
        std::erase_if(request.edited, [&name](const SourceFile& old) { return old.name == name; });
        request.edited.push_back({name, text.toStdString()});
    }
    return request;
}

Trial tryFix(const ProgramRequest& request, const Trace& before, std::size_t finding,
             const Fix& fix, const Progress& progress) {
    const SourceFile& source = *sourceOf(before, before.findings().at(finding).finding);
    EditedText edited(source.text);
    edited.apply(fix.edits);
    const QString text = QString::fromStdString(edited.text());
    Trial trial{text, runProgram(withText(request, source.name, text), progress)};
    if (trial.result.trace) {
        judge(trial, before, before.findings().at(finding), edited);
    } else {
        trial.verdict =
            trial.result.diagnostics.empty()
                ? "It did not run: " + trial.result.ending + "."
                : "It does not compile: " + trial.result.diagnostics.front().message + ".";
    }
    return trial;
}

} // namespace strideview
