#pragma once

#include "core/base/progress.h"
#include "core/layout/layout.h"
#include "core/matrix/matrix.h"
#include "kernels/kernel.h"

#include <memory>

namespace strideview {

/// The cap on sweeps when a kernel runs until it converges.
inline constexpr std::size_t defaultSweepCap = 1'000'000;

/// `matrix` in the type that `kernel` works in. Adds a note if that loses digits.
std::shared_ptr<const Matrix> inWorkingType(std::shared_ptr<const Matrix> matrix, Kernel kernel,
                                            std::vector<std::string>& notes,
                                            const Progress& progress);

/// The placementsOfRun() in each of some layouts. Throws an Error with any obstacleTo() them.
std::vector<Placement> placementsFor(const Matrix& matrix, const std::vector<Layout>& layouts,
                                     Kernel kernel);

/// Throws an Error at once if the device cannot hold all the placements, or the host `hostBytes`
/// more, instead of part of the way through thousands of allocations.
void requireRoom(const Device& device, const std::vector<Placement>& placements,
                 std::size_t hostBytes);

} // namespace strideview
