#pragma once

#include "app/bench/bench_result.h"
#include "core/base/progress.h"

namespace strideview {

struct Backend;

inline constexpr std::size_t mostRepeats = 10'000;

struct BenchRequest {
    /// Measured as it is, if there is one.
    std::shared_ptr<const Matrix> matrix{};
    std::string name{};
    /// Then a matrix of random values from 0 to 100 in each of these shapes, of `type`.
    std::vector<Shape> sizes{};
    ElementType type = ElementType::Float32;
    /// Empty for defaultKernel().
    std::optional<Kernel> kernel{};
    /// Empty for defaultContenders().
    std::vector<Contender> contenders{};
    /// Of `rotate`, in degrees.
    double angle = 30;
    /// Samples of each figure, from 1 to mostRepeats. Empty for more of quick work than of slow.
    std::optional<std::size_t> repeats{};
};

/// `rotate` for several slices, `row-bounds` for ragged rows, and otherwise `relax`.
Kernel defaultKernel(const Shape& shape, bool ragged);
/// For `rotate` on several slices, the stacked layouts and texturePerImage; otherwise every layout.
std::vector<Contender> defaultContenders(const Shape& shape, Kernel kernel);

/// Values from 0 to 100, the same in every run.
Matrix randomMatrix(const Shape& shape, ElementType type, const Progress& progress = {});

/// Is given all that is known so far, on the measuring thread. Contenders take turns within a
/// phase, so a size's figures come phase by phase; its list of contenders is whole from the start.
using PartialReport = std::function<void(const BenchReport&)>;

/// A contender that cannot take part is listed with the reason. Throws Cancelled, or an Error for a
/// bad request or a failing device. Nothing else should use the device meanwhile.
BenchReport runBench(const BenchRequest& request, const Backend& backend,
                     const Progress& progress = {}, const PartialReport& partial = {});

} // namespace strideview
