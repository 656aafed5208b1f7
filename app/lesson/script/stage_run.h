#pragma once

#include "app/lesson/script/lesson.h"
#include "app/steps/scene/frame_state.h"
#include "core/program/program.h"

namespace strideview {

/// A question with its answer, as the run gives it.
struct PosedQuestion {
    QString ask;
    /// Empty where a cell is to be clicked.
    QStringList choices{};
    qsizetype rightChoice = 0;
    std::vector<Region> rightCells{};
};

/// A slide at its place in a run, with its facts filled in.
struct ResolvedSlide {
    Position position;
    QString say{};
    QStringList points{};
    BlockId shown = noBlock;
    std::optional<BytePlace> selection{};
    std::optional<std::uint64_t> thread{};
    /// As places in Launch::accesses.
    std::vector<std::size_t> warpAccesses{};
    /// Nothing if the slide asks none, or the run has no answer to it.
    std::optional<PosedQuestion> question{};
    /// What the run does not bear out.
    std::vector<std::string> problems{};
};

/// For each line of the main file, the steps that it makes.
using StepsByLine = std::map<std::uint32_t, std::vector<std::size_t>>;

struct StageRun {
    LessonSizes sizes;
    /// As it ran.
    QString source;
    ProgramResult result;
    /// Null if the program never started, and then there are no slides.
    std::shared_ptr<const Plan> plan{};
    StepsByLine calls{};
    std::vector<ResolvedSlide> slides{};
    /// How the run differs from what the stage says of it; empty if it does not.
    std::string mismatch{};
};

/// Runs a stage as any user's program is run. `changed` replaces some of its sizes. Throws an Error
/// only if programs cannot be run at all.
StageRun runStage(const Stage& stage, const LessonSizes& changed = {},
                  const Progress& progress = {});

/// The mismatch and the slides' problems, each with its file and line.
std::vector<std::string> problemsOf(const Lesson& lesson, const Stage& stage, const StageRun& run);

} // namespace strideview
