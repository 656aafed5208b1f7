#pragma once

#include "app/bench/timing.h"
#include "app/jobs/own_kernel/kernel_job.h"
#include "kernels/inspect/tallies.h"

namespace strideview {

/// One kernel of a race.
struct Racer {
    std::string name;
    /// Why it has no place in the ranking. It is empty if it has one.
    std::string skipped{};
    /// It is skipped because it has failed, or its result does not agree.
    bool wrong = false;
    Layout layout = Layout::Flat;
    /// "<<<(25, 19), (16, 16)>>>", or an empty string for a host function.
    std::string geometry{};
    /// A GPU gives a time. The simulated device counts instead: the 32-byte sectors of global
    /// memory, and the passes through shared memory that bank conflicts add.
    std::optional<Timing> time{};
    std::uint64_t sectors = 0;
    std::uint64_t conflictPasses = 0;
    /// From 1. Kernels that tie have the same one.
    std::size_t rank = 0;

    /// Its median milliseconds, or else its sectors.
    [[nodiscard]] double cost() const { return time ? time->median : static_cast<double>(sectors); }
};

struct Race {
    std::string device;
    bool simulated = true;
    /// By rank, and then those that are skipped.
    std::vector<Racer> racers{};
    /// A copy that moves as many bytes as the kernels' arrays hold, measured in the same way.
    Racer ceiling{"copy"};
    /// Whose result the others were held against, and with what tolerance, as a sentence.
    std::string agreement{};
    std::vector<Diagnostic> diagnostics{};
    std::vector<std::string> notes{};
};

struct RaceRules {
    /// If it is empty, all kernels of the file take part.
    std::vector<std::string> names{};
    /// Without one, the results are held against that of the first kernel.
    std::shared_ptr<const Matrix> reference{};
    /// Without one, floating-point results may differ by what summing in another order explains.
    std::optional<Tolerance> tolerance{};
    std::optional<std::size_t> repeats{};
};

/// Runs the kernels, checks that their results agree, and ranks those that do. Each takes those of
/// the job's choices that name one of its parameters.
Race runRace(const KernelJob& job, const RaceRules& rules, const Progress& progress = {});

/// "tiled is the fastest, at 0.021 ms; naive takes 3.4 times as long." and the like.
std::vector<std::string> verdictsOn(const Race& race);

} // namespace strideview
