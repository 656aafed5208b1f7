#pragma once

#include "core/device/runtime.h"
#include "kernels/inspect/tallies.h"

#include <optional>
#include <vector>

namespace strideview {

/// Cells by their numbers, as in tallies.h.
struct CellRun {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Runs reductions on the device of a Runtime. Only tallies come back to the host.
class Inspector {
public:
    static constexpr std::size_t mostShares = 1024;

    explicit Inspector(Runtime& runtime) : m_runtime(runtime) {}

    RangeTally range(const CellField& field, CellRun cells);
    /// The ranges of up to `points` even shares of the cells, in order; at most mostShares.
    std::vector<RangeTally> profile(const CellField& field, CellRun cells, std::size_t points);
    HistogramTally histogram(const CellField& field, CellRun cells, const Scale& scale);
    FlawTally flaws(const CellField& field, CellRun cells, const FlawTally::Question& question);

private:
    template <class Tally>
    std::vector<Tally> run(const Reduction<Tally>& reduction);
    template <class Tally>
    Tally total(const CellField& field, CellRun cells, const typename Tally::Question& question);

    /// Room for a tally of each share, which a GPU's kernels write without a copy after them.
    void* pinnedTallies();

    Runtime& m_runtime;
    std::shared_ptr<void> m_pinnedTallies;
    Buffer m_histogram;
};

/// How the ends of a colour scale are chosen.
struct ScaleChoice {
    bool logarithmic = false;
    /// Puts zero in the middle of an automatic range.
    bool centred = false;
    /// Low and high; otherwise they are those of the values.
    std::optional<std::pair<double, double>> ends{};
};

Scale scaleFor(const RangeTally& range, const ScaleChoice& choice);

} // namespace strideview
