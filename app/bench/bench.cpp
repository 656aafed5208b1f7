#include "app/bench/bench.h"

#include "app/bench/size_benchmark.h"
#include "app/jobs/workload.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/matrix/sample.h"
#include "kernels/backend.h"
#include "kernels/kernel_run.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace strideview {
namespace {

/// Returns a result that lists the candidates to measure, but has no times yet. `matrix` is null if
/// the matrix is to be generated.
SizeResult blankResult(const BenchRequest& request, const Shape& shape, const Matrix* matrix) {
    SizeResult size;
    size.shape = shape;
    size.ragged = matrix != nullptr && matrix->isRagged();
    size.kernel = request.kernel.value_or(defaultKernel(shape, size.ragged));
    size.type = workingType(size.kernel, matrix != nullptr ? matrix->type() : request.type);
    size.description = describe(shape, size.type);
    if (matrix != nullptr) {
        size.name = request.name;
    } else {
        checkedMatrixBytes(shape, size.type);
    }
    if (size.kernel == Kernel::Rotate) {
        size.angle = request.angle;
    }
    for (const Candidate candidate :
         request.candidates.empty() ? defaultCandidates(shape, size.kernel) : request.candidates) {
        if (std::ranges::count(size.candidates, candidate, &CandidateResult::candidate) == 0) {
            size.candidates.push_back({candidate});
        }
    }
    return size;
}

/// Returns the matrix to measure, in the kernel's type. Throws an Error at once if there is no
/// room.
std::shared_ptr<const Matrix> inputOf(const SizeResult& size, std::shared_ptr<const Matrix> given,
                                      const Device& device, std::vector<std::string>& notes,
                                      const Progress& progress) {
    const std::size_t bytes =
        (given ? given->elementCount() : size.shape.elements()) * elementBytes(size.type);
    const std::size_t resultBytes =
        size.kernel == Kernel::RowBounds
            ? resultShape(size.kernel, size.shape).elements() * elementBytes(size.type)
            : bytes;
    const bool ready = given && given->type() == size.type;
    const std::size_t hostBytes = (ready ? 0 : bytes) + hostBytesOfBenchmark(bytes, resultBytes);
    requireHostBytes(hostBytes, "measuring " + size.description);
    if (!given) {
        // No candidate needs less than the flat layout.
        requireRoom(device, placementsOfRun(size.kernel, {Layout::Flat, size.shape, size.type}),
                    hostBytes);
        return std::make_shared<const Matrix>(randomMatrix(size.shape, size.type, progress));
    }
    if (std::ranges::all_of(given->bytes(), [](std::byte byte) { return byte == std::byte{}; })) {
        notes.emplace_back("every value is zero, and a device can be faster on zeros than on data");
    }
    return inWorkingType(std::move(given), size.kernel, notes, progress);
}

void measureLast(BenchReport& report, std::shared_ptr<const Matrix> matrix,
                 const BenchRequest& request, const Backend& backend, const Progress& progress,
                 const std::function<void()>& changed) {
    SizeResult& size = report.sizes.back();
    try {
        if (size.ragged && size.kernel != Kernel::Copy && size.kernel != Kernel::RowBounds) {
            size.description = describe(*matrix);
            throw Error(obstacleTo(Layout::JaggedSlab, size.kernel, *matrix));
        }
        matrix =
            inputOf(size, std::move(matrix), *backend.device, report.notes, progress.part(0, 0.05));
    } catch (const Error& error) {
        for (CandidateResult& result : size.candidates) {
            result.skipped = error.what();
        }
        return;
    }
    size.description = describe(*matrix);
    changed();
    benchmarkSize({backend, *matrix, size.kernel, request.angle},
                  Sampling::on(report.device, request.repeats), size, report.notes,
                  progress.part(0.05, 1), changed);
}

/// Estimates how long a size takes, for the progress bar. Small sizes get more samples, so they are
/// not much quicker.
double effortOf(const SizeResult& size) {
    return 8e6 + static_cast<double>(size.shape.elements());
}

} // namespace

Kernel defaultKernel(const Shape& shape, bool ragged) {
    return ragged ? Kernel::RowBounds : shape.slices > 1 ? Kernel::Rotate : Kernel::Relax;
}

std::vector<Candidate> defaultCandidates(const Shape& shape, Kernel kernel) {
    if (shape.slices > 1 && kernel == Kernel::Rotate) {
        return {
            {Layout::Stacked}, {Layout::StackedPitched}, {Layout::StackedTexture}, texturePerImage};
    }
    std::vector<Candidate> layouts(allCandidates.begin(), allCandidates.end());
    std::erase(layouts, texturePerImage);
    return layouts;
}

Matrix randomMatrix(const Shape& shape, ElementType type, const Progress& progress) {
    // Drawing each value would take longer than the measurements. The period is a prime, so that it
    // hides no wrong index.
    const Matrix period = makeSample(
        Pattern::Random, Shape::vector(std::min<std::size_t>(65'521, shape.elements())), type);
    Matrix matrix(shape, type);
    const std::span<std::byte> bytes = matrix.bytes();
    for (std::size_t done = 0; done < bytes.size(); done += period.bytes().size()) {
        progress.report(done, bytes.size());
        std::copy_n(period.bytes().data(), std::min(period.bytes().size(), bytes.size() - done),
                    bytes.data() + done);
    }
    return matrix;
}

BenchReport runBench(const BenchRequest& request, const Backend& backend, const Progress& progress,
                     const PartialReport& partial) {
    if (request.repeats && (*request.repeats == 0 || *request.repeats > mostRepeats)) {
        throw Error(fmt::format("a figure takes from 1 to {} repeats, not {}", grouped(mostRepeats),
                                grouped(*request.repeats)));
    }
    if (!std::isfinite(request.angle)) {
        throw Error("the angle is not a finite number");
    }
    std::vector<SizeResult> waiting;
    if (request.matrix) {
        waiting.push_back(blankResult(request, request.matrix->shape(), request.matrix.get()));
    }
    for (const Shape& shape : request.sizes) {
        waiting.push_back(blankResult(request, shape, nullptr));
    }
    double effort = 0;
    for (const SizeResult& size : waiting) {
        effort += effortOf(size);
    }

    BenchReport report{backend.device->info()};
    const auto changed = [&] {
        if (partial) {
            partial(report);
        }
    };
    double done = 0;
    for (SizeResult& size : waiting) {
        const double from = std::exchange(done, done + effortOf(size));
        const auto given = report.sizes.empty() ? request.matrix : nullptr;
        report.sizes.push_back(std::move(size));
        measureLast(report, given, request, backend, progress.part(from / effort, done / effort),
                    changed);
    }
    progress.report(1);
    return report;
}

} // namespace strideview
