#pragma once

#include "core/runtime/check/access_reports.h"
#include "core/runtime/check/call_rules.h"
#include "core/runtime/simulator/machine.h"
#include "core/runtime/simulator/scheduler.h"

namespace strideview::runtime {

/// One access of a kernel.
struct KernelAccess {
    Address address;
    Address base;
    Site& site;
    std::size_t bytes;
    AccessKind kind;

    [[nodiscard]] bool writes() const { return kind != AccessKind::Load; }
};

/// Where an access goes. Without a block there is nothing to check: it is the thread's own memory,
/// or a stand-in for bytes that must not be touched.
struct Target {
    std::byte* bytes;
    TrackedAllocation* allocation;
};

/// One launch, from its first thread to the findings that wait for its end.
class KernelRun final : Scheduler::Listener {
public:
    static inline KernelRun* running = nullptr;
    static constexpr std::size_t standInBytes = 256;
    static bool isStandIn(const std::byte* bytes);

    /// `parameters` are the by-value objects that the ABI leaves in the launcher's frame.
    KernelRun(Machine& owner, const LaunchShape& shape, StreamOrder::Work work,
              std::vector<std::span<const std::byte>> parameters);
    KernelRun(const KernelRun&) = delete;
    KernelRun& operator=(const KernelRun&) = delete;
    ~KernelRun();

    void run(Scheduler::Thunk thunk, void* arguments, const ProgramKernel& kernel);
    /// Settles what had to wait for the end, also when the run is cut short.
    void conclude();

    // The hooks' way in. The first three are in kernel_checks.h.
    Target reach(const KernelAccess& access);
    void checkRead(const KernelAccess& access, TrackedAllocation& allocation);
    void checkWrite(const KernelAccess& access, TrackedAllocation& allocation, bool unchanged);
    /// The taint of a value that is loaded from bytes whose first is not written.
    ShadowByte taintOf(const KernelAccess& access, TrackedAllocation& allocation);
    /// The mark that bytes get from a stored value's taint.
    ShadowByte markFor(std::uint64_t taint, const TrackedAllocation& allocation);
    void use(ShadowByte mark);
    void notePeeks(Address address);
    /// A stand-in for an access outside a local array.
    std::byte* strayLocal(const KernelAccess& access, const ProgramVariable& variable);
    [[noreturn]] void fail(cudaError_t status);

    Scheduler& scheduler;
    RaceDetector& races;
    Machine& machine;

private:
    struct PaddingTally {
        Report error;
        std::size_t bytes = 0;
        bool onlyTails = true;
    };
    struct Read {
        Address address;
        Site* site;
    };

    void threadRuns(std::uint32_t thread) override;
    void barriersDiffer(std::uint32_t first, const Site& firstSite, std::uint32_t second,
                        const Site& secondSite) override;
    void prepareShared(const ProgramKernel& kernel);
    void beginBlock(std::uint64_t allocation);
    void learnColumns(const Site& site);

    [[nodiscard]] std::span<const Read> lastReads() const {
        return std::span(m_lastReads).first(std::min(m_readCount, m_lastReads.size()));
    }
    /// The block that the running thread has just read this pointer from, if any.
    [[nodiscard]] TrackedAllocation* sourceOf(Address pointer) const;
    Target resolve(const KernelAccess& access);
    Target stray(const KernelAccess& access, TrackedAllocation* allocation);
    Target inPadding(const KernelAccess& access, TrackedAllocation& allocation);
    void enlist(Site& site);
    void touch(TrackedAllocation& allocation);
    void record(const KernelAccess& access, TrackedAllocation* allocation);
    void conflict(const KernelAccess& access, TrackedAllocation& allocation, Stamp earlier,
                  bool earlierWrites, Stamp now);

    Place placeOf(const Site& site);
    [[nodiscard]] std::uint64_t threadNumber() const { return m_firstThread + scheduler.thread(); }
    MemoryAccess touchOf(const KernelAccess& access, TrackedAllocation* allocation) const;
    /// Gives it the running thread's place and callers, and records the access.
    Report located(Report report, const KernelAccess& access, TrackedAllocation* allocation);
    /// Words the report only if it is no repeat.
    template <class Word>
    void raise(FindingKind kind, const KernelAccess& access, TrackedAllocation* allocation,
               const Word& word) {
        if (!m_findings.folds(kind, placeOf(access.site), allocation, access.address,
                              access.bytes)) {
            m_call.report(located(word(touchOf(access, allocation)), access, allocation));
        }
    }

    Call& m_call;
    Launch& m_launch;
    FindingLog& m_findings;
    MemoryMap& m_memory;
    LaunchShape m_shape;
    StreamOrder::Work m_work;
    std::vector<std::span<const std::byte>> m_parameters;
    std::size_t m_number;
    std::uint64_t m_firstThread = 0;
    std::vector<uint3> m_threadIndices;

    std::size_t m_mostRecorded;
    /// How many more of the running thread's accesses are recorded.
    std::uint32_t* m_recordsLeft = nullptr;
    std::vector<std::uint32_t> m_recordsLeftByThread;
    std::array<Read, 4> m_lastReads{};
    std::size_t m_readCount = 0;

    std::vector<Site*> m_sites;
    std::vector<TrackedAllocation*> m_touched;
    std::vector<TrackedAllocation*> m_touchedShared;
    std::vector<ShadowByte> m_used;
    std::map<const Site*, Report> m_peeks;
    std::map<std::pair<Place, TrackedAllocation*>, PaddingTally> m_padding;
};

/// All the sites that kernels have reached, by number.
std::vector<Site*>& numberedSites();

} // namespace strideview::runtime
