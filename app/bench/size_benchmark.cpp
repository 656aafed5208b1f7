#include "app/bench/contest.h"

#include "app/bench/referee.h"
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

struct Runner {
    std::unique_ptr<Entrant> entrant;
    ContenderResult* result;
};

/// Those who are on the device together, and so can take turns.
struct Heat {
    std::vector<Runner> runners{};
    bool withCeilings = false;
    std::size_t deviceBytes = 0;
};

/// Works that take turns, and where the timing of each belongs.
struct Round {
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

/// Adding quartiles makes the spread no narrower than it is, so a total ties rather too readily.
Timing totalOf(const ContenderResult& result) {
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

class Contest {
public:
    Contest(const BenchTask& task, const Sampling& sampling, SizeResult& size,
            const std::function<void()>& changed)
        : m_task(task),
          m_device(*task.backend.device),
          m_sampling(sampling),
          m_size(size),
          m_changed(changed),
          m_runtime(m_device),
          m_referee(task.kernel),
          m_result(resultPlacement(task.kernel, placementOf(Layout::JaggedSlab, task.matrix))
                       .blankMatrix()) {}

    void hold(std::vector<std::string>& notes, const Progress& progress) {
        std::vector<Heat> heats = drawHeats();
        if (!heats.empty() && !pin()) {
            notes.push_back(fmt::format("{} of host memory could not be pinned, so {} has no "
                                        "pinned copies",
                                        byteSize(largerBytes()), m_size.description));
        }
        const auto count = static_cast<double>(heats.size());
        double done = 0;
        for (Heat& heat : heats) {
            run(heat, progress.part(done / count, (done + 1) / count));
            ++done;
        }
    }

private:
    [[nodiscard]] std::size_t inputBytes() const { return m_task.matrix.bytes().size(); }
    [[nodiscard]] std::size_t resultBytes() const { return m_result.bytes().size(); }
    [[nodiscard]] std::size_t largerBytes() const { return std::max(inputBytes(), resultBytes()); }

    bool pin() {
        void* block = nullptr;
        if (m_device.mallocHost(&block, largerBytes()) != Status::Success) {
            m_device.getLastError();
            return false;
        }
        m_pinned = {block, {&m_device}};
        return true;
    }

    /// A heat takes at most half of the memory, unless it has one runner: a driver needs more than
    /// is asked of it.
    std::vector<Heat> drawHeats() {
        const std::size_t hostBytes = hostBytesOfContest(inputBytes(), resultBytes());
        std::size_t room = m_device.freeBytes();
        if (m_device.info().simulated) {
            const std::size_t available = availableHostBytes();
            room = std::min(room, available - std::min(available, hostBytes));
        }
        std::vector<Heat> heats;
        for (ContenderResult& result : m_size.contenders) {
            Runner runner{nullptr, &result};
            try {
                runner.entrant = Entrant::enter(result.contender, m_task);
                requireRoom(m_device, runner.entrant->placements(), hostBytes);
            } catch (const Error& error) {
                result.skipped = error.what();
                continue;
            }
            std::size_t bytes = 0;
            for (const Placement& placement : runner.entrant->placements()) {
                bytes += placement.deviceBytes();
            }
            if (heats.empty()) {
                const std::size_t ceilingBytes = roundUp(inputBytes(), deviceAlignment) +
                                                 roundUp(largerBytes(), deviceAlignment);
                const bool fit = ceilingBytes <= room;
                heats.push_back({.withCeilings = fit, .deviceBytes = fit ? ceilingBytes : 0});
            }
            if (heats.back().deviceBytes > 0 && heats.back().deviceBytes + bytes > room / 2) {
                heats.emplace_back();
            }
            heats.back().deviceBytes += bytes;
            heats.back().runners.push_back(std::move(runner));
        }
        return heats;
    }

    void run(Heat& heat, const Progress& progress) {
        for (std::size_t index = 0; index < heat.runners.size(); ++index) {
            progress.part(0, 0.2).report(index, heat.runners.size());
            qualify(heat.runners[index]);
        }
        std::erase_if(heat.runners, [](const Runner& one) { return !one.result->skipped.empty(); });
        if (m_pinned) {
            std::ranges::copy(m_task.matrix.bytes(), static_cast<std::byte*>(m_pinned.get()));
        }
        if (heat.withCeilings) {
            m_source = allocate("d_source", largerBytes());
            m_target = allocate("d_target", inputBytes());
            m_runtime.copy(m_source.pointer(), m_task.matrix.bytes().data(), inputBytes(),
                           CopyKind::HostToDevice);
        }
        time(copies(heat, true), progress.part(0.2, 0.4));
        time(kernels(heat), progress.part(0.4, 0.7));
        time(copies(heat, false), progress.part(0.7, 0.9));

        m_source = {};
        m_target = {};
        Round allocations;
        for (const Runner& runner : heat.runners) {
            runner.entrant->moveOut();
            allocations.add(runner.result->time(Phase::Allocation),
                            onHostClock(runner, &CallCounts::allocation,
                                        [&runner] { runner.entrant->allocateAndFree(); }));
        }
        time(allocations, progress.part(0.9, 1));
        for (const Runner& runner : heat.runners) {
            runner.result->time(Phase::Total) = totalOf(*runner.result);
        }
        m_changed();
    }

    Buffer allocate(std::string name, std::size_t bytes) {
        return m_runtime.allocate(Allocator::Linear,
                                  {std::move(name), ElementType::UInt8, Shape::vector(bytes)});
    }

    /// Moves in, and has each form of its kernel judged. That also touches every page.
    void qualify(const Runner& runner) {
        Entrant& entrant = *runner.entrant;
        try {
            runner.result->bytes = entrant.moveIn();
        } catch (const Error& error) {
            entrant.moveOut();
            check(m_device, m_device.synchronize(), "cudaDeviceSynchronize");
            runner.result->skipped = error.what();
            return;
        }
        const std::string name(nameOf(runner.result->contender));
        // The tuned form goes first, or the plain one's result would hide what it leaves unwritten.
        for (const bool tuned : {true, false}) {
            if (!tuned || entrant.isTuned()) {
                entrant.upload(viewOf(m_task.matrix));
                entrant.runKernel(tuned);
                std::ranges::fill(m_result.bytes(), std::byte{0x5a});
                entrant.download(viewOf(m_result));
                m_referee.judge(m_result, tuned ? name + " (tuned)" : name);
            }
        }
    }

    TimedWork onHostClock(const Runner& runner, std::size_t CallCounts::* count,
                          std::function<void()> work) {
        return [this, &runner, count, work = std::move(work)] {
            const std::size_t before = runner.entrant->calls();
            const double milliseconds = wallMillisecondsOf(m_device, work);
            runner.result->calls.*count = runner.entrant->calls() - before;
            return milliseconds;
        };
    }

    Round copies(const Heat& heat, bool up) {
        Round round;
        const auto add = [&](Phase phase, const MatrixView& host) {
            for (const Runner& runner : heat.runners) {
                round.add(runner.result->time(phase),
                          onHostClock(runner, up ? &CallCounts::upload : &CallCounts::download,
                                      [&entrant = *runner.entrant, host, up] {
                                          up ? entrant.upload(host) : entrant.download(host);
                                      }));
            }
        };
        MatrixView host = viewOf(up ? m_task.matrix : m_result);
        add(up ? Phase::UploadPageable : Phase::DownloadPageable, host);
        if (m_pinned) {
            host.base = m_pinned.get();
            add(up ? Phase::UploadPinned : Phase::DownloadPinned, host);
            if (heat.withCeilings) {
                round.add(up ? m_size.ceilings.pinnedUpload : m_size.ceilings.pinnedDownload,
                          [this, up] { return timePinnedCopy(up); });
            }
        }
        return round;
    }

    double timePinnedCopy(bool up) {
        return wallMillisecondsOf(m_device, [&] {
            up ? m_runtime.copy(m_source.pointer(), m_pinned.get(), inputBytes(),
                                CopyKind::HostToDevice)
               : m_runtime.copy(m_pinned.get(), m_source.pointer(), resultBytes(),
                                CopyKind::DeviceToHost);
        });
    }

    Round kernels(const Heat& heat) {
        Round round;
        for (const Runner& runner : heat.runners) {
            const auto form = [&runner](bool tuned) {
                runner.entrant->prepareKernel();
                const std::size_t before = runner.entrant->calls();
                const double milliseconds = runner.entrant->runKernel(tuned);
                runner.result->calls.kernel = runner.entrant->calls() - before;
                return milliseconds;
            };
            round.add(runner.result->time(Phase::PlainKernel), [form] { return form(false); });
            if (runner.entrant->isTuned()) {
                round.add(runner.result->time(Phase::TunedKernel), [form] { return form(true); });
            }
        }
        if (heat.withCeilings) {
            round.add(m_size.ceilings.deviceCopy, [this] {
                return m_task.backend.launcher->millisecondsOf([this] {
                    m_runtime.copy(m_target.pointer(), m_source.pointer(), inputBytes(),
                                   CopyKind::DeviceToDevice);
                });
            });
        }
        return round;
    }

    void time(const Round& round, const Progress& progress) {
        const std::vector<Timing> timings = timeInTurns(round.works, m_sampling, progress);
        for (std::size_t index = 0; index < timings.size(); ++index) {
            *round.timings[index] = timings[index];
        }
        m_changed();
    }

    const BenchTask& m_task;
    Device& m_device;
    const Sampling& m_sampling;
    SizeResult& m_size;
    const std::function<void()>& m_changed;
    Runtime m_runtime;
    Referee m_referee;
    /// Where pageable downloads go.
    Matrix m_result;
    /// Holds the input while uploads are timed, and then takes the downloads.
    std::unique_ptr<void, FreePinned> m_pinned{nullptr, FreePinned{}};
    /// The ceilings' blocks.
    Buffer m_source;
    Buffer m_target;
};

} // namespace

std::size_t hostBytesOfContest(std::size_t inputBytes, std::size_t resultBytes) {
    return 2 * resultBytes + std::max(inputBytes, resultBytes);
}

void holdContest(const BenchTask& task, const Sampling& sampling, SizeResult& size,
                 std::vector<std::string>& notes, const Progress& progress,
                 const std::function<void()>& changed) {
    Contest(task, sampling, size, changed).hold(notes, progress);
}

} // namespace strideview
