#pragma once

#include "core/layout/matrix_view.h"
#include "core/matrix/element_type.h"

// The CPU's side of Launcher::launchTuned().

namespace strideview {

class SimulatedDevice;

void relaxVectorised(SimulatedDevice& device, ElementType type, const MatrixView& in,
                     const MatrixView& out, double* change);
void transposeTiled(SimulatedDevice& device, ElementType type, const MatrixView& in,
                    const MatrixView& out);

} // namespace strideview
