#pragma once

#include "core/base/sizes.h"
#include "kernels/simulated_reach.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace strideview {

inline bool isWorthThreads(const MatrixView& matrix) {
    return matrix.slices * matrix.rows * matrix.columns >= cellsWorthThreads;
}

/// Calls `work(slice, row)` for each row of `out`, and adds what it returns to `change`, a device
/// pointer, unless that is null.
template <class Work>
void sumOverRows(SimulatedDevice& device, const MatrixView& out, bool threaded, double* change,
                 const Work& work) {
    // The sum is taken band by band, so that it does not depend on the number of threads.
    const std::size_t rows = out.slices * out.rows;
    const std::size_t bandRows = divideRoundingUp(rows, 256);
    std::vector<double> sums(divideRoundingUp(rows, bandRows));
    forEachOn(device, sums.size(), threaded, [&](std::size_t band) {
        double sum = 0;
        for (std::size_t row = band * bandRows; row < std::min(rows, (band + 1) * bandRows);
             ++row) {
            sum += work(row / out.rows, row % out.rows);
        }
        sums[band] = sum;
    });
    forEachOn(device, change != nullptr ? 1 : 0, false, [&](std::size_t /*once*/) {
        *SimulatedReach{&device}(change, 1) += std::accumulate(sums.begin(), sums.end(), 0.0);
    });
}

} // namespace strideview
