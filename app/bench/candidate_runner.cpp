#include "app/bench/candidate_runner.h"

#include "app/bench/usage_counter.h"
#include "app/jobs/workload.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/layout/host_matrix.h"
#include "kernels/backend.h"
#include "kernels/images/image_textures.h"
#include "kernels/kernel_run.h"

#include <fmt/core.h>

namespace strideview {
namespace {

/// The input is uploaded again after this many sweeps. Each sweep carries a fifth of a value into a
/// neighbour that was zero, so some dozens lead to subnormal numbers, which are slow on a CPU.
constexpr std::size_t mostSweepsInARow = 16;

void requireFewPieces(std::size_t pieces) {
    if (pieces > mostTimedPieces) {
        throw Error(fmt::format("its {} allocations and as many copies would take too long to time "
                                "again and again; the limit is {}",
                                grouped(pieces), grouped(mostTimedPieces)));
    }
}

class LayoutRunner final : public CandidateRunner {
public:
    LayoutRunner(Layout layout, const BenchTask& task)
        : m_task(task),
          m_placements(placementsFor(task.matrix, {layout}, task.kernel)),
          m_runtime(*task.backend.device, &m_usage) {
        for (const Placement& placement : m_placements) {
            requireFewPieces(placement.pieceCount());
        }
    }

    [[nodiscard]] std::vector<Placement> placements() const override { return m_placements; }
    [[nodiscard]] bool isTuned() const override {
        return hasTunedForm(m_task.kernel, input().type, addressingOf(input().layout));
    }
    [[nodiscard]] std::size_t calls() const override { return m_usage.calls; }

    Footprint allocate() override {
        DeviceMatrix matrix(m_runtime, input());
        const Footprint footprint = m_usage.footprint(input().packedBytes());
        m_run.emplace(m_runtime, *m_task.backend.launcher, m_task.kernel, std::move(matrix),
                      DeviceNames{"d_result"}, false);
        m_run->setAngle(m_task.angle);
        return footprint;
    }

    void upload(const MatrixView& host) override { m_run->rewind().upload(host); }

    void prepareKernel() override {
        if (!sweeps(m_task.kernel)) {
            return;
        }
        if (m_run->launches() >= mostSweepsInARow) {
            upload(viewOf(m_task.matrix));
        }
        if (m_run->launches() == 0) {
            m_run->advance(m_runtime); // only the first sweep of a texture needs no refill
        }
    }

    double runKernel(bool tuned) override {
        m_run->setTuned(tuned);
        return m_run->timedAdvance(m_runtime);
    }

    void download(const MatrixView& host) override { m_run->latest().download(host); }
    void release() override { m_run.reset(); }
    void allocateAndFree() override { const DeviceMatrix matrix(m_runtime, input()); }

private:
    [[nodiscard]] const Placement& input() const { return m_placements.front(); }

    BenchTask m_task;
    std::vector<Placement> m_placements;
    UsageCounter m_usage;
    Runtime m_runtime;
    std::optional<KernelRun> m_run;
};

/// Runs `rotate` with a 2-D texture and a launch for each image. Its result has the same layout as
/// that of `stacked-texture`.
class ImageRunner final : public CandidateRunner {
public:
    explicit ImageRunner(const BenchTask& task)
        : m_task(task), m_runtime(*task.backend.device, &m_usage) {
        if (task.kernel != Kernel::Rotate) {
            throw Error("only rotate has a form that reads one texture per image");
        }
        if (task.matrix.isRagged()) {
            throw Error("the rows differ in length, and an image has one length for all");
        }
        if (shape().columns > maxImageColumns || shape().rows > maxImageRows) {
            throw Error(fmt::format("a 2-D CUDA array has at most {} rows and {} columns",
                                    grouped(maxImageRows), grouped(maxImageColumns)));
        }
        requireFewPieces(shape().slices);
    }

    [[nodiscard]] std::vector<Placement> placements() const override {
        return {placementOf(Layout::Stacked, m_task.matrix),
                placementOf(Layout::StackedPitched, m_task.matrix)};
    }
    [[nodiscard]] std::size_t calls() const override { return m_usage.calls; }

    Footprint allocate() override {
        m_images.emplace(m_runtime.device(), shape(), m_task.matrix.type(), m_usage.calls);
        m_result.emplace(m_runtime, placements().back(), DeviceNames{"d_result"});
        const std::size_t data = m_task.matrix.bytes().size();
        return {.data = data,
                .slack = roundUp(data / shape().slices, deviceAlignment) * shape().slices - data,
                .hiddenPadding = true};
    }

    void upload(const MatrixView& host) override { m_images->upload(host); }

    double runKernel(bool /*tuned*/) override {
        const MatrixView out = m_result->view();
        const KernelArguments arguments = KernelArguments::turning(m_task.angle);
        return m_task.backend.launcher->millisecondsOf([&] { m_images->rotate(out, arguments); });
    }

    void download(const MatrixView& host) override { m_result->download(host); }

    void release() override {
        m_result.reset();
        m_images.reset();
    }

    void allocateAndFree() override {
        const ImageTextures images(m_runtime.device(), shape(), m_task.matrix.type(),
                                   m_usage.calls);
    }

private:
    [[nodiscard]] const Shape& shape() const { return m_task.matrix.shape(); }

    BenchTask m_task;
    UsageCounter m_usage;
    Runtime m_runtime;
    std::optional<ImageTextures> m_images;
    std::optional<DeviceMatrix> m_result;
};

} // namespace

std::unique_ptr<CandidateRunner> CandidateRunner::make(Candidate candidate, const BenchTask& task) {
    if (candidate.layout) {
        return std::make_unique<LayoutRunner>(*candidate.layout, task);
    }
    return std::make_unique<ImageRunner>(task);
}

} // namespace strideview
