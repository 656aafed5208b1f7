#include "app/jobs/workload.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/matrix/convert.h"
#include "kernels/kernel_run.h"

#include <fmt/core.h>

namespace strideview {

std::shared_ptr<const Matrix> inWorkingType(std::shared_ptr<const Matrix> matrix, Kernel kernel,
                                            std::vector<std::string>& notes,
                                            const Progress& progress) {
    const ElementType type = workingType(kernel, matrix->type());
    if (type == matrix->type()) {
        return matrix;
    }
    Conversion conversion = convert(*matrix, type, progress);
    if (!conversion.loss.empty()) {
        notes.push_back(fmt::format("{} works in single precision on {}, and {}", nameOf(kernel),
                                    nameOf(matrix->type()), conversion.loss));
    }
    return std::make_shared<const Matrix>(std::move(conversion.matrix));
}

std::vector<Placement> placementsFor(const Matrix& matrix, const std::vector<Layout>& layouts,
                                     Kernel kernel) {
    std::vector<Placement> placements;
    for (const Layout layout : layouts) {
        if (const std::string obstacle = obstacleTo(layout, kernel, matrix); !obstacle.empty()) {
            throw Error(obstacle);
        }
        Placement input = placementOf(layout, matrix);
        input.type = workingType(kernel, matrix.type());
        const std::vector<Placement> own = placementsOfRun(kernel, input);
        placements.insert(placements.end(), own.begin(), own.end());
    }
    return placements;
}

void requireRoom(const Device& device, const std::vector<Placement>& placements,
                 std::size_t hostBytes) {
    std::size_t deviceBytes = 0;
    for (const Placement& placement : placements) {
        placement.checkLimits();
        deviceBytes += placement.deviceBytes();
    }
    const std::string what = describe(placements.front().shape, placements.front().type);
    if (const std::size_t available = device.freeBytes(); deviceBytes > available) {
        throw Error(fmt::format("the {} matrix and its result need {} of device memory, padding "
                                "included, and {} has {} free",
                                what, byteSize(deviceBytes), device.info().name,
                                byteSize(available)));
    }
    const bool simulated = device.info().simulated;
    requireHostBytes(
        hostBytes + (simulated ? deviceBytes : 0),
        fmt::format("running the {} matrix{}", what, simulated ? " on the simulated device" : ""));
}

} // namespace strideview
