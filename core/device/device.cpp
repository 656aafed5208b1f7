#include "core/device/device.h"

#include "core/base/error.h"

#include <fmt/core.h>

namespace strideview {

void check(Device& device, Status status, std::string_view call) {
    if (status == Status::Success) {
        return;
    }
    device.getLastError();
    const StatusText text = device.describe(status);
    throw Error(fmt::format("{} failed on {}: {} ({})", call, device.info().name, text.description,
                            text.name));
}

} // namespace strideview
