#include "app/bench/size_benchmark.h"

#include "app/bench/result_checker.h"
#include "app/jobs/workload.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/device/runtime.h"
#include "core/layout/host_matrix.h"
#include "kernels/backend.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview {
namespace {

/// A candidate that can do the task, and where its figures go.
struct ActiveCandidate {
    std::unique_ptr<CandidateRunner> runner;
    CandidateResult* result;
};

/// Candidates that fit on the device together, and so can be timed in turns.
struct CandidateGroup {
    std::vector<ActiveCandidate> candidates{};
    bool withCeilings = false;
    std::size_t deviceBytes = 0;
};

/// Pieces of work that are timed in turns, and where the timing of each belongs.
struct TimingSet {
    std::vector<TimedWork> works;
    std::vector<std::optional<Timing>*> timings;

    void add(std::optional<Timing>& timing, TimedWork work) {
        timings.push_back(&timing);
        works.push_back(std::move(work));
    }
};

struct FreePinned {
    Device* device;
    void operator()(void* pointer) const { device->freeHost(pointer); }
};

/// The sum of the phases' quartiles overstates the spread of the total, so totals tie rather too
/// readily.
Timing totalOf(const CandidateResult& result) {
    const Phase kernel = result.time(Phase::TunedKernel) ? Phase::TunedKernel : Phase::PlainKernel;
    Timing total = *result.time(Phase::Allocation);
    for (const Phase phase : {Phase::UploadPageable, kernel, Phase::DownloadPageable}) {
        const Timing& part = *result.time(phase);
        total = {total.median + part.median,
                 total.lowerQuartile + part.lowerQuartile,
                 total.upperQuartile + part.upperQuartile,
                 total.least + part.least,
                 total.most + part.most,
                 std::min(total.samples, part.samples)};
    }
    return total;
}

class SizeBenchmark {
public:
    SizeBenchmark(const BenchTask& task, const Sampling& sampling, SizeResult& size,
                  const std::function<void()>& changed)
        : m_task(task),
          m_device(*task.backend.device),
          m_sampling(sampling),
          m_size(size),
          m_changed(changed),
          m_runtime(m_device),
          m_checker(task.kernel),
          m_result(resultPlacement(task.kernel, placementOf(Layout::JaggedSlab, task.matrix))
                       .blankMatrix()) {}

    void measure(std::vector<std::string>& notes, const Progress& progress) {
        std::vector<CandidateGroup> groups = formGroups();
        if (!groups.empty() && !pin()) {
            notes.push_back(fmt::format("{} of host memory could not be pinned, so {} has no "
                                        "pinned copies",
                                        byteSize(largerBytes()), m_size.description));
        }
        const auto count = static_cast<double>(groups.size());
        double done = 0;
        for (CandidateGroup& group : groups) {
            run(group, progress.part(done / count, (done + 1) / count));
            ++done;
        }
    }

private:
    [[nodiscard]] std::size_t inputBytes() const { return m_task.matrix.bytes().size(); }
    [[nodiscard]] std::size_t resultBytes() const { return m_result.bytes().size(); }
    [[nodiscard]] std::size_t largerBytes() const { return std::max(inputBytes(), resultBytes()); }

    bool pin() {
        void* memory = nullptr;
        if (m_device.mallocHost(&memory, largerBytes()) != Status::Success) {
            m_device.getLastError();
            return false;
        }
        m_pinned = {memory, {&m_device}};
        return true;
    }

    /// A group takes at most half of the free memory, unless it has a single candidate, because a
    /// driver needs more memory than is asked of it.
    std::vector<CandidateGroup> formGroups() {
        const std::size_t hostBytes = hostBytesOfBenchmark(inputBytes(), resultBytes());
        std::size_t room = m_device.freeBytes();
        if (m_device.info().simulated) {
            const std::size_t available = availableHostBytes();
            room = std::min(room, available - std::min(available, hostBytes));
        }
        std::vector<CandidateGroup> groups;
        for (CandidateResult& result : m_size.candidates) {
            ActiveCandidate candidate{nullptr, &result};
            try {
                candidate.runner = CandidateRunner::make(result.candidate, m_task);
                requireRoom(m_device, candidate.runner->placements(), hostBytes);
            } catch (const Error& error) {
                result.skipped = error.what();
                continue;
            }
            std::size_t bytes = 0;
            for (const Placement& placement : candidate.runner->placements()) {
                bytes += placement.deviceBytes();
            }
            if (groups.empty()) {
                const std::size_t ceilingBytes = roundUp(inputBytes(), deviceAlignment) +
                                                 roundUp(largerBytes(), deviceAlignment);
                const bool fit = ceilingBytes <= room;
                groups.push_back({.withCeilings = fit, .deviceBytes = fit ? ceilingBytes : 0});
            }
            if (groups.back().deviceBytes > 0 && groups.back().deviceBytes + bytes > room / 2) {
                groups.emplace_back();
            }
            groups.back().deviceBytes += bytes;
            groups.back().candidates.push_back(std::move(candidate));
        }
        return groups;
    }

    void run(CandidateGroup& group, const Progress& progress) {
        for (std::size_t index = 0; index < group.candidates.size(); ++index) {
            progress.part(0, 0.2).report(index, group.candidates.size());
            prepare(group.candidates[index]);
        }
        std::erase_if(group.candidates,
                      [](const ActiveCandidate& one) { return !one.result->skipped.empty(); });
        if (m_pinned) {
            std::ranges::copy(m_task.matrix.bytes(), static_cast<std::byte*>(m_pinned.get()));
        }
        if (group.withCeilings) {
            m_source = allocate("d_source", largerBytes());
            m_target = allocate("d_target", inputBytes());
            m_runtime.copy(m_source.pointer(), m_task.matrix.bytes().data(), inputBytes(),
                           CopyKind::HostToDevice);
        }
        time(copies(group, true), progress.part(0.2, 0.4));
        time(kernels(group), progress.part(0.4, 0.7));
        time(copies(group, false), progress.part(0.7, 0.9));

        m_source = {};
        m_target = {};
        TimingSet allocations;
        for (const ActiveCandidate& candidate : group.candidates) {
            candidate.runner->release();
            allocations.add(candidate.result->time(Phase::Allocation),
                            onHostClock(candidate, &CallCounts::allocation,
                                        [&candidate] { candidate.runner->allocateAndFree(); }));
        }
        time(allocations, progress.part(0.9, 1));
        for (const ActiveCandidate& candidate : group.candidates) {
            candidate.result->time(Phase::Total) = totalOf(*candidate.result);
        }
        m_changed();
    }

    Buffer allocate(std::string name, std::size_t bytes) {
        return m_runtime.allocate(Allocator::Linear,
                                  {std::move(name), ElementType::UInt8, Shape::vector(bytes)});
    }

    /// Allocates the candidate's matrices, and checks the result of each form of its kernel. This
    /// also touches every page before anything is timed.
    void prepare(const ActiveCandidate& candidate) {
        CandidateRunner& runner = *candidate.runner;
        try {
            candidate.result->bytes = runner.allocate();
        } catch (const Error& error) {
            runner.release();
            check(m_device, m_device.synchronize(), "cudaDeviceSynchronize");
            candidate.result->skipped = error.what();
            return;
        }
        const std::string name(nameOf(candidate.result->candidate));
        // The tuned form goes first, or the plain one's result would hide what it leaves unwritten.
        for (const bool tuned : {true, false}) {
            if (!tuned || runner.isTuned()) {
                runner.upload(viewOf(m_task.matrix));
                runner.runKernel(tuned);
                std::ranges::fill(m_result.bytes(), std::byte{0x5a});
                runner.download(viewOf(m_result));
                m_checker.compare(m_result, tuned ? name + " (tuned)" : name);
            }
        }
    }

    TimedWork onHostClock(const ActiveCandidate& candidate, std::size_t CallCounts::* count,
                          std::function<void()> work) {
        return [this, &candidate, count, work = std::move(work)] {
            const std::size_t before = candidate.runner->calls();
            const double milliseconds = wallMillisecondsOf(m_device, work);
            candidate.result->calls.*count = candidate.runner->calls() - before;
            return milliseconds;
        };
    }

    TimingSet copies(const CandidateGroup& group, bool up) {
        TimingSet set;
        const auto add = [&](Phase phase, const MatrixView& host) {
            for (const ActiveCandidate& candidate : group.candidates) {
                set.add(candidate.result->time(phase),
                        onHostClock(candidate, up ? &CallCounts::upload : &CallCounts::download,
                                    [&runner = *candidate.runner, host, up] {
                                        up ? runner.upload(host) : runner.download(host);
                                    }));
            }
        };
        MatrixView host = viewOf(up ? m_task.matrix : m_result);
        add(up ? Phase::UploadPageable : Phase::DownloadPageable, host);
        if (m_pinned) {
            host.base = m_pinned.get();
            add(up ? Phase::UploadPinned : Phase::DownloadPinned, host);
            if (group.withCeilings) {
                set.add(up ? m_size.ceilings.pinnedUpload : m_size.ceilings.pinnedDownload,
                        [this, up] { return timePinnedCopy(up); });
            }
        }
        return set;
    }

    double timePinnedCopy(bool up) {
        return wallMillisecondsOf(m_device, [&] {
            up ? m_runtime.copy(m_source.pointer(), m_pinned.get(), inputBytes(),
                                CopyKind::HostToDevice)
               : m_runtime.copy(m_pinned.get(), m_source.pointer(), resultBytes(),
                                CopyKind::DeviceToHost);
        });
    }

    TimingSet kernels(const CandidateGroup& group) {
        TimingSet set;
        for (const ActiveCandidate& candidate : group.candidates) {
            const auto form = [&candidate](bool tuned) {
                candidate.runner->prepareKernel();
                const std::size_t before = candidate.runner->calls();
                const double milliseconds = candidate.runner->runKernel(tuned);
                candidate.result->calls.kernel = candidate.runner->calls() - before;
                return milliseconds;
            };
            set.add(candidate.result->time(Phase::PlainKernel), [form] { return form(false); });
            if (candidate.runner->isTuned()) {
                set.add(candidate.result->time(Phase::TunedKernel), [form] { return form(true); });
            }
        }
        if (group.withCeilings) {
            set.add(m_size.ceilings.deviceCopy, [this] {
                return m_task.backend.launcher->millisecondsOf([this] {
                    m_runtime.copy(m_target.pointer(), m_source.pointer(), inputBytes(),
                                   CopyKind::DeviceToDevice);
                });
            });
        }
        return set;
    }

    void time(const TimingSet& set, const Progress& progress) {
        const std::vector<Timing> timings = timeInTurns(set.works, m_sampling, progress);
        for (std::size_t index = 0; index < timings.size(); ++index) {
            *set.timings[index] = timings[index];
        }
        m_changed();
    }

    const BenchTask& m_task;
    Device& m_device;
    const Sampling& m_sampling;
    SizeResult& m_size;
    const std::function<void()>& m_changed;
    Runtime m_runtime;
    ResultChecker m_checker;
    /// Pageable downloads go here.
    Matrix m_result;
    /// This holds the input while uploads are timed, and then takes the downloads.
    std::unique_ptr<void, FreePinned> m_pinned{nullptr, FreePinned{}};
    /// The copies that give the ceilings go between these two allocations.
    Buffer m_source;
    Buffer m_target;
};

} // namespace

std::size_t hostBytesOfBenchmark(std::size_t inputBytes, std::size_t resultBytes) {
    return 2 * resultBytes + std::max(inputBytes, resultBytes);
}

void benchmarkSize(const BenchTask& task, const Sampling& sampling, SizeResult& size,
                   std::vector<std::string>& notes, const Progress& progress,
                   const std::function<void()>& changed) {
    SizeBenchmark(task, sampling, size, changed).measure(notes, progress);
}

} // namespace strideview
