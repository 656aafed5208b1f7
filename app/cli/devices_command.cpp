#include "app/cli/commands.h"
#include "app/cli/reporting.h"
#include "core/base/text.h"
#include "core/device/gpu.h"

#include <fmt/core.h>

namespace strideview {

void listDevices(const Options& options) {
    const GpuSurvey survey = surveyGpus();
    std::vector<DeviceInfo> devices = survey.gpus;
    devices.push_back(Backend::open(DeviceChoice::Simulated).device->info());
    Json list = Json::array();
    std::string text;
    for (const DeviceInfo& device : devices) {
        const char* kind = device.simulated ? "simulated" : "gpu";
        const bool isDefault = list.empty();
        list.push_back(
            {{"kind", kind},
             {"name", device.name},
             {"memory", device.totalBytes},
             {"compute_capability", device.simulated ? Json() : Json(device.computeCapability)},
             {"default", isDefault}});
        text += fmt::format("{}{:<10} {}, {}, {}{}", isDefault ? "" : "\n", kind, device.name,
                            byteSize(device.totalBytes),
                            device.simulated ? "runs on the CPU"
                                             : "compute capability " + device.computeCapability,
                            isDefault ? " (default)" : "");
    }
    const bool none = survey.gpus.empty();
    report(options, {{"devices", list}, {"no_gpu_reason", none ? Json(survey.obstacle) : Json()}},
           none ? text + "\nNo GPU can be used: " + survey.obstacle : text);
}

} // namespace strideview
