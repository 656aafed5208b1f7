#pragma once

#include "core/fix/edited_text.h"
#include "core/fix/trial.h"

namespace strideview {

struct RoundLimits {
    /// Each round makes one fix.
    std::size_t rounds = 25;
    /// No trial starts once this much time has passed.
    double seconds = 120;
    bool onlyFirstFile = false;
};

/// A fix that was good in its trial.
struct MadeFix {
    /// The finding that it has cured, with the line that this had in the original.
    Finding finding;
    std::string title;
    std::vector<LineChange> changes;
};

struct FixedProgram {
    /// The first file's text.
    EditedText text;
    /// The run of the fixed program.
    ProgramResult result;
    std::vector<MadeFix> fixes{};
    /// It says which limit has ended the rounds, and is empty if none has.
    std::string limitReached{};
    /// The other files that have been edited, by name.
    std::map<std::string, EditedText> others{};
};

/// Runs the program, and cures one finding after another for as long as there is a good fix. The
/// request must have an input, unless the program reads none. Throws as runProgram() does.
FixedProgram fixRoundAfterRound(ProgramRequest request, const RoundLimits& limits = {},
                                const Progress& progress = {});

} // namespace strideview
