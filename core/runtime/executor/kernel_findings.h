#pragma once

#include "core/runtime/check/access_reports.h"
#include "core/runtime/check/race_detector.h"
#include "core/runtime/executor/access_recorder.h"
#include "core/runtime/executor/launch_plan.h"

#include <functional>

namespace strideview::runtime {

class Executor;

/// Words and raises the findings of one launch. The running thread of a block calls it when a check
/// has failed, and some findings wait for the end of the launch.
class KernelFindings {
public:
    KernelFindings(Call& launch, Executor& executor, const SiteHistory& history,
                   AccessRecorder& recorder);

    /// The access is not within a live allocation that kernels may use. `allocation` is the one
    /// that it seems to mean, or null. This returns only if a GPU would let the kernel go on.
    void strayAccess(const KernelAccess& access, TrackedAllocation* allocation);
    void strayLocalAccess(const KernelAccess& access, const ProgramVariable& variable);
    [[noreturn]] void misalignedAccess(const KernelAccess& access, TrackedAllocation& allocation);
    void accessInPadding(const KernelAccess& access, TrackedAllocation& allocation);
    void race(const KernelAccess& access, TrackedAllocation& allocation, Stamp earlier,
              bool earlierWrites, RaceKind kind);
    /// The threads are given by their numbers in the grid.
    void barriersDiffer(std::uint64_t first, const Site& firstSite, std::uint64_t second,
                        const Site& secondSite);
    void barrierSkipped(std::uint64_t waiting, const Site& site, std::uint64_t ended);
    void laneOutsideMask(std::uint64_t thread, const Site& site, std::uint32_t mask);
    void absentLaneUsed(const Site& shuffle);
    /// The running thread loads from `lost` what was stored into `other`.
    void sharedAlias(const Site& load, const ProgramVariable& lost, const Site& store,
                     const ProgramVariable& other);

    /// Raises a finding of the running thread at a site that is no access. `word` is given the
    /// thread's name.
    void raiseFor(FindingKind kind, const Site& site,
                  const std::function<Report(std::string_view)>& word);

    /// The taint of a value that is loaded from bytes of which the first is not written.
    ShadowByte taintOf(const KernelAccess& access, TrackedAllocation& allocation);
    /// The shadow byte that memory gets when a value with this taint is stored there.
    ShadowByte shadowFor(std::uint64_t taint, const TrackedAllocation& allocation);
    /// A tainted value has decided something, so its never-written source is a finding.
    void use(ShadowByte taint);

    /// Ends the whole kernel, as a fault on a GPU does.
    [[noreturn]] void fail(cudaError_t status);
    /// The status that it was failed with, or cudaSuccess.
    [[nodiscard]] cudaError_t failure() const { return m_failure; }

    [[nodiscard]] bool hasUsedTaints() const { return !m_usedTaints.empty(); }

    /// Raises the findings that had to wait for the end of the launch. If `mayPostpone` is set,
    /// those about never-written values wait on until the launch's results are used.
    void conclude(bool mayPostpone);

private:
    /// The accesses of one line to the padding of one allocation.
    struct PaddingTally {
        Report error;
        std::size_t bytes = 0;
        /// Each of them began within a row, and only its end was in the padding.
        bool onlyTails = true;
    };

    [[nodiscard]] Place placeOf(const Site& site) const;
    [[nodiscard]] MemoryAccess describe(const KernelAccess& access,
                                        TrackedAllocation* allocation) const;
    /// Adds the running thread, its line and its callers to a report, and records the access.
    Report located(Report report, const KernelAccess& access, TrackedAllocation* allocation);
    /// Calls `word` only if the finding is not a repeat.
    template <class Word>
    void raise(FindingKind kind, const KernelAccess& access, TrackedAllocation* allocation,
               const Word& word);
    /// Raises a finding of a thread that is about no access.
    void raiseAt(Report report, Place place, std::vector<std::uint64_t> threads);
    void raiseOutOfBounds(const KernelAccess& access, TrackedAllocation* allocation);
    /// Whether the launch takes the allocation's size in bytes for its number of elements.
    [[nodiscard]] bool isAllocatedByCount(const TrackedAllocation& allocation) const;
    /// Whether two accesses that the detector could not judge alone are fine after all.
    [[nodiscard]] bool isExcused(const KernelAccess& access, const TrackedAllocation& allocation,
                                 const Site& other, RaceKind kind) const;
    void concludePeeks();
    /// Marks what the launch has written with a suspicion. Returns false if it has written nothing.
    bool markResults(ShadowByte mark);
    /// The allocation that the running thread has just read this pointer from, or null.
    [[nodiscard]] TrackedAllocation* sourceOf(Address pointer) const;
    /// If a copy into it was suspected of being short, and would have covered this offset, the
    /// copy is to blame.
    void blameShortCopy(TrackedAllocation& allocation, std::size_t offset);

    Call& m_call;
    Session& m_session;
    FindingLog& m_log;
    Executor& m_executor;
    const SiteHistory& m_history;
    AccessRecorder& m_recorder;

    cudaError_t m_failure = cudaSuccess;
    /// The taint that each site gives to the never-written values that it loads.
    std::map<const Site*, ShadowByte> m_siteTaints;
    std::vector<ShadowByte> m_usedTaints;
    /// Races of plain loads with atomics, by site number. They are harmless if the load is a peek.
    std::map<std::uint32_t, std::pair<const Site*, Report>> m_possiblePeeks;
    std::map<std::pair<Place, TrackedAllocation*>, PaddingTally> m_padding;
    /// The line that has first gone before the start (true) or past the end of each allocation.
    std::map<std::pair<const TrackedAllocation*, bool>, Place> m_firstOverruns;
};

} // namespace strideview::runtime
