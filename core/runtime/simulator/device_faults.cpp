// The hooks for what a GPU cannot run although it is no stray access. See pass/kernel_faults.cpp.

#include "core/runtime/check/fault_reports.h"
#include "core/runtime/executor/device_hooks.h"
#include "core/runtime/executor/executor.h"
#include "core/runtime/executor/kernel_findings.h"
#include "core/runtime/simulator/machine.h"

namespace strideview::runtime {
extern "C" {

void __sv_check_callee(const Site* site, const void* callee) {
    thread_local std::array<const void*, 16> known{};
    const void*& slot = known[addressOf(callee) / 16 % known.size()];
    if (callee != nullptr && (slot == callee || machine().kernels.contains(callee))) {
        slot = callee;
        return;
    }
    KernelFindings& findings = Executor::current().findings();
    const bool toHost = callee != nullptr && isMapped(addressOf(callee));
    findings.raiseFor(
        toHost ? FindingKind::DeviceTouchesHost : FindingKind::OutOfBounds, *site,
        [&](std::string_view thread) { return callsNoDeviceFunction(thread, toHost); });
    findings.fail(cudaErrorInvalidPc);
}

void __sv_call_host(const Site* site, const char* function) {
    if (machine().replayed == nullptr) {
        Executor::current().findings().raiseFor(
            FindingKind::DeviceTouchesHost, *site,
            [&](std::string_view thread) { return callsHostFunction(thread, function); });
    }
}

void __sv_write_constant(const Site* site, const char* variable) {
    KernelFindings& findings = Executor::current().findings();
    findings.raiseFor(FindingKind::ConstantWrite, *site,
                      [&](std::string_view thread) { return writesConstant(thread, variable); });
    findings.fail(cudaErrorLaunchFailure);
}

void __sv_overflow_stack(const Site* call) {
    Executor& executor = Executor::current();
    executor.findings().raiseFor(FindingKind::OutOfBounds, *call, [&](std::string_view thread) {
        return overflowsStack(thread, executor.mostCallDepth + 1, executor.plan().stackBytes);
    });
    executor.findings().fail(cudaErrorIllegalAddress);
}
}
} // namespace strideview::runtime
