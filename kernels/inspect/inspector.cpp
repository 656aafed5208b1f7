#include "kernels/inspect/inspector.h"

#include "kernels/inspect/reduce_gpu.h"
#include "kernels/simulated_reach.h"

#include <algorithm>
#include <cfloat>

namespace strideview {
namespace {

/// A share smaller than this is not worth its tally.
constexpr std::size_t cellsPerShare = 4096;
/// How far below the largest magnitude a logarithmic scale through zero reaches, at most, and when
/// the values do not say.
constexpr double deepestKnee = 1e-12;
constexpr double usualKnee = 1e-6;

/// Which of 0 and -0 ends a range depends on the order in which the cells were read, and that
/// differs between the devices. Adding zero turns both into 0.
RangeTally withPlainZeros(RangeTally range) {
    range.low += 0.0;
    range.high += 0.0;
    return range;
}

} // namespace

void* Inspector::pinnedTallies() {
    if (!m_pinnedTallies) {
        Device& device = m_runtime.device();
        void* memory = nullptr;
        const std::size_t bytes = mostShares * std::max(sizeof(RangeTally), sizeof(FlawTally));
        check(device, device.mallocHost(&memory, bytes), "cudaMallocHost");
        m_pinnedTallies.reset(memory, [&device](void* pinned) {
            if (device.freeHost(pinned) != Status::Success) {
                device.getLastError();
            }
        });
    }
    return m_pinnedTallies.get();
}

template <class Tally>
std::vector<Tally> Inspector::run(const Reduction<Tally>& reduction) {
    // A histogram for each share would be half a megabyte to fetch in every frame.
    constexpr bool mergedOnGpu = std::is_same_v<Tally, HistogramTally>;
    auto* simulated = dynamic_cast<SimulatedDevice*>(&m_runtime.device());
    std::vector<Tally> tallies(simulated == nullptr && mergedOnGpu ? 1 : reduction.shares);
    if (simulated != nullptr) {
        const SimulatedReach reach{simulated};
        forEachOn(*simulated, tallies.size(), reduction.cells >= cellsWorthThreads,
                  [&](std::size_t share) { tallies[share] = reduction.tally(share, 0, 1, reach); });
        m_runtime.finishLaunch({"reduce"}, Status::Success);
        return tallies;
    }
#ifdef STRIDEVIEW_GPU_REDUCTIONS
    const auto reduceInto = [&](void* target) {
        m_runtime.finishLaunch({"reduce"}, static_cast<Status>(launchReduction(
                                               reduction, static_cast<Tally*>(target))));
    };
    if constexpr (mergedOnGpu) {
        if (m_histogram.pointer() == nullptr) {
            m_histogram = m_runtime.allocate(Allocator::Linear, {"d_histogram", ElementType::UInt8,
                                                                 Shape::vector(sizeof(Tally))});
        }
        reduceInto(m_histogram.pointer());
        m_runtime.copy(tallies.data(), m_histogram.pointer(), sizeof(Tally),
                       CopyKind::DeviceToHost);
    } else {
        reduceInto(pinnedTallies());
        std::copy_n(static_cast<const Tally*>(pinnedTallies()), tallies.size(), tallies.begin());
    }
#endif
    return tallies;
}

template <class Tally>
Tally Inspector::total(const CellField& field, CellRun cells,
                       const typename Tally::Question& question) {
    const std::size_t shares = std::min(cells.count / cellsPerShare + 1, mostShares);
    Tally sum;
    for (const Tally& tally : run<Tally>({field, question, cells.first, cells.count, shares})) {
        sum.merge(tally);
    }
    return sum;
}

RangeTally Inspector::range(const CellField& field, CellRun cells) {
    return withPlainZeros(total<RangeTally>(field, cells, {}));
}

std::vector<RangeTally> Inspector::profile(const CellField& field, CellRun cells,
                                           std::size_t points) {
    const std::size_t shares = std::min({points, cells.count, mostShares});
    if (shares == 0) {
        return {};
    }
    std::vector<RangeTally> ranges = run<RangeTally>({field, {}, cells.first, cells.count, shares});
    std::ranges::transform(ranges, ranges.begin(), withPlainZeros);
    return ranges;
}

HistogramTally Inspector::histogram(const CellField& field, CellRun cells, const Scale& scale) {
    return total<HistogramTally>(field, cells, scale);
}

FlawTally Inspector::flaws(const CellField& field, CellRun cells,
                           const FlawTally::Question& question) {
    return total<FlawTally>(field, cells, question);
}

Scale scaleFor(const RangeTally& range, const ScaleChoice& choice) {
    Scale scale = range.empty() ? Scale{0, 0} : Scale{range.low, range.high};
    if (choice.ends) {
        scale = {choice.ends->first, choice.ends->second};
    }
    const double largest = std::max(std::abs(scale.low), std::abs(scale.high));
    if (choice.centred && !choice.ends && largest > 0) {
        scale = {-largest, largest};
    }
    if (choice.logarithmic) {
        // A tenth of the least magnitude, so that even that one differs from zero in colour.
        const double knee = range.least <= largest ? range.least / 10 : largest * usualKnee;
        scale.knee = std::max({knee, largest * deepestKnee, DBL_MIN});
    }
    return scale;
}

} // namespace strideview
