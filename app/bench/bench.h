#pragma once

#include "app/bench/bench_result.h"
#include "core/base/progress.h"

namespace strideview {

struct Backend;

inline constexpr std::size_t mostRepeats = 10'000;

struct BenchRequest {
    /// If there is a matrix, it is measured first, as it is.
    std::shared_ptr<const Matrix> matrix{};
    std::string name{};
    /// A matrix of `type` with random values from 0 to 100 is measured in each of these shapes.
    std::vector<Shape> sizes{};
    ElementType type = ElementType::Float32;
    /// If this is empty, defaultKernel() chooses.
    std::optional<Kernel> kernel{};
    /// If this is empty, defaultCandidates() chooses.
    std::vector<Candidate> candidates{};
    /// The angle of `rotate`, in degrees.
    double angle = 30;
    /// How many samples each figure gets, from 1 to mostRepeats. If this is empty, quick work gets
    /// more samples than slow work.
    std::optional<std::size_t> repeats{};
};

/// `rotate` for several slices, `row-bounds` for ragged rows, and otherwise `relax`.
Kernel defaultKernel(const Shape& shape, bool ragged);
/// For `rotate` on several slices, the stacked layouts and texturePerImage; otherwise every layout.
std::vector<Candidate> defaultCandidates(const Shape& shape, Kernel kernel);

/// Values from 0 to 100, the same in every run.
Matrix randomMatrix(const Shape& shape, ElementType type, const Progress& progress = {});

/// Is called on the measuring thread with all that is known so far. Candidates take turns within a
/// phase, so a size's figures come phase by phase; its list of candidates is whole from the start.
using PartialReport = std::function<void(const BenchReport&)>;

/// A candidate that cannot take part is listed with the reason. Throws Cancelled, or an Error for a
/// bad request or a failing device. Nothing else should use the device meanwhile.
BenchReport runBench(const BenchRequest& request, const Backend& backend,
                     const Progress& progress = {}, const PartialReport& partial = {});

} // namespace strideview
