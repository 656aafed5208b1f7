#pragma once

#include "core/program/pasted/hint.h"
#include "core/program/program.h"

namespace strideview {

/// What a text is meant to be.
enum class PastedAs : std::uint8_t {
    Program,
    /// Kernels to be run on a matrix. They are cleaned, and never get a main().
    Kernels,
};

struct PasteAdvice {
    /// Empty if the text does not seem to have failed because it was pasted.
    std::vector<PasteHint> hints;
    /// The whole text with the hints followed, if there is anything to change.
    std::optional<QString> source{};
    /// That text has a main() which the original lacks.
    bool addsMain = false;
};

/// A longer fragment is named as one, but gets no main().
inline constexpr qsizetype longestFragment = 32'768;

/// Says why pasted text has not compiled, and what would. `diagnostics` are those of the failed
/// build, and without any there is no advice. To learn which names are missing, it builds changed
/// texts for the request's device, which takes a moment. It never runs them. Throws Cancelled.
PasteAdvice adviseOnPaste(const ProgramRequest& request, const std::vector<Diagnostic>& diagnostics,
                          PastedAs meaning = PastedAs::Program, const Progress& progress = {});

} // namespace strideview
