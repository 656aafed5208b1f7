#include "app/cli/kernel_command.h"

#include "app/cli/commands.h"
#include "app/cli/diff_command.h"
#include "app/cli/program_command.h"
#include "app/jobs/own_kernel/kernel_worker.h"

namespace strideview {
namespace {

KernelChoices choicesOf(const Options& options) {
    const OwnKernelOptions& own = options.own;
    KernelChoices choices{own.names.empty() ? "" : own.names.front(),
                          options.layout,
                          {},
                          own.grid,
                          own.block,
                          own.shared,
                          own.result};
    for (const std::string& argument : own.arguments) {
        const std::size_t sign = argument.find('=');
        if (sign == 0 || sign == std::string::npos || sign + 1 == argument.size()) {
            throw Error("--arg needs NAME=VALUE, not '" + argument + "'");
        }
        if (!choices.arguments.emplace(argument.substr(0, sign), argument.substr(sign + 1))
                 .second) {
            throw Error("--arg gives " + argument.substr(0, sign) + " two values");
        }
    }
    return choices;
}

} // namespace

Options aboutKernelFile(const Options& options) {
    Options about = options;
    about.input = options.own.file;
    return about;
}

KernelJob kernelJobOf(const Options& options, std::vector<std::string>& notes) {
    KernelJob job{programRequestOf(aboutKernelFile(options)), nullptr, choicesOf(options)};
    job.request.onGpu = !Backend::open(options.device).device->info().simulated;
    if (job.request.onGpu) {
        job.worker = std::make_shared<KernelWorker>();
        job.worker->warmUp();
    }
    LoadedMatrix loaded = loadComparable(options.input, options, true);
    notes = loaded.notes;
    job.input = kernelInputOf(pathOf(options.input), std::move(loaded));
    return job;
}

} // namespace strideview
