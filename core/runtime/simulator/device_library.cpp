// The C library as kernels see it.

#include "core/runtime/executor/executor.h"
#include "core/runtime/executor/kernel_findings.h"
#include "core/runtime/replay/replayed_launch.h"
#include "core/runtime/simulator/launcher.h"
#include "core/runtime/simulator/machine.h"

#include <cfenv>
#include <chrono>
#include <cstdarg>
#include <cstring>
#include <fmt/ranges.h>

namespace strideview::runtime {
namespace {

/// A kernel's string may lie in device memory.
std::string stringAt(const char* text) {
    if (Executor::current().stacks().contains(addressOf(text))) {
        return text;
    }
    const TrackedAllocation* allocation = Session::current().memory.liveAt(addressOf(text));
    if (allocation == nullptr) {
        return text != nullptr && isMapped(addressOf(text)) ? text : "(null)";
    }
    const std::size_t offset = addressOf(text) - allocation->address;
    const auto* start = reinterpret_cast<const char*>(allocation->storage + offset);
    return {start, strnlen(start, allocation->bytes - offset)};
}

template <class Value>
std::string printed(const std::string& conversion, Value value) {
    std::string text(
        static_cast<std::size_t>(std::max(std::snprintf(nullptr, 0, conversion.c_str(), value), 0)),
        '\0');
    std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
    return text;
}

/// `conversion` runs from the % to its letter.
std::string convert(std::string conversion, std::va_list& arguments) {
    for (std::size_t star = conversion.find('*'); star != std::string::npos;
         star = conversion.find('*')) {
        conversion.replace(star, 1, std::to_string(va_arg(arguments, int)));
    }
    const char letter = conversion.back();
    if (letter == 's') {
        return printed(conversion, stringAt(va_arg(arguments, const char*)).c_str());
    }
    if (std::strchr("aAeEfFgG", letter) != nullptr) {
        std::erase(conversion, 'L');
        return printed(conversion, va_arg(arguments, double));
    }
    if (std::strchr("cdiouxXp", letter) == nullptr) {
        return letter == '%' ? "%" : conversion;
    }
    return letter == 'p' || conversion.find_first_of("lzjt") != std::string::npos
               ? printed(conversion, va_arg(arguments, long))
               : printed(conversion, va_arg(arguments, int));
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

int __sv_device_printf(const char* pattern, ...) {
    Executor& executor = Executor::current();
    executor.requireInOrder();
    Machine& machine = Machine::current();
    const std::string format = stringAt(pattern);
    std::string text;
    std::va_list arguments;
    va_start(arguments, pattern);
    int count = 0;
    for (std::size_t at = 0; at < format.size();) {
        const std::size_t start = std::min(format.find('%', at), format.size());
        const std::size_t end =
            std::min(format.find_first_not_of("-+ #0123456789.*hlLzjt", start + 1), format.size());
        text.append(format, at, start - at);
        if (end < format.size()) {
            text += convert(format.substr(start, end + 1 - start), arguments);
            count += format[end] != '%' ? 1 : 0;
        }
        at = end + 1;
    }
    va_end(arguments);
    machine.settings.printed = true;
    // Nobody sees a replay's output, and its traced code keeps no positions.
    if (machine.replayed == nullptr) {
        const std::uint32_t lane = executor.races.thread() % warpLanes;
        machine.printed.add({executor.gridThread() - lane, executor.races.tick(), executor.polls()},
                            lane, executor.printPosition, std::move(text));
    }
    return count;
}

void* __sv_device_malloc(std::size_t bytes) {
    Executor::current().requireInOrder();
    Machine& machine = Machine::current();
    if (machine.replayed != nullptr) {
        return std::bit_cast<void*>(machine.replayed->nextMalloc());
    }
    // A GPU's heap also has to hold its own bookkeeping, so it is full somewhat sooner.
    const std::size_t heapBytes = machine.settings.limits[cudaLimitMallocHeapSize];
    const bool fits = saturatingAdd(machine.usedKernelHeapBytes, bytes) <= heapBytes;
    machine.settings.heapUsed = true;
    const Address address = bytes != 0 && fits ? machine.allocate(Side::Device, bytes) : 0;
    if (!fits) {
        machine.session.findings.failedCalls().add(
            FailedAllocation{{"malloc", "no memory", CallStack(machine.session.debug).place()},
                             bytes,
                             0,
                             heapBytes});
    }
    if (address != 0) {
        machine.usedKernelHeapBytes += bytes;
        machine.session.memory.add({.address = address,
                                    .bytes = bytes,
                                    .storage = machine.storageOf(address, bytes),
                                    .shadow = ShadowBytes(bytes),
                                    .side = Side::Device,
                                    .maker = Maker::Kernel,
                                    .watched = true});
    }
    machine.launcher().noteMalloc(address);
    return std::bit_cast<void*>(address);
}

void __sv_device_free(void* pointer) {
    Executor::current().requireInOrder();
    Machine& machine = Machine::current();
    if (machine.replayed != nullptr) {
        machine.replayed->release(addressOf(pointer));
        return;
    }
    Session& session = machine.session;
    TrackedAllocation* allocation = session.memory.near(addressOf(pointer));
    if (allocation != nullptr && allocation->live && allocation->maker == Maker::Kernel &&
        allocation->address == addressOf(pointer)) {
        Executor::current().checker().allocations().close(*allocation);
        machine.release(*allocation);
        session.steps.showFreed(*allocation, false);
        session.memory.retire(*allocation, {});
    } else if (pointer != nullptr) {
        Report report = *checkFree(Freer::Free, addressOf(pointer), allocation);
        report.place = CallStack(session.debug).place();
        report.onGpu = "The kernel fails, or damages the device's heap.";
        session.openCall->report(std::move(report));
        Executor::current().findings().fail(cudaErrorLaunchFailure);
    }
}

long __sv_device_clock() {
    return std::chrono::steady_clock::now().time_since_epoch().count();
}

void __sv_device___assert_fail(const char* condition, const char* file, unsigned line,
                               const char* function) {
    Executor& executor = Executor::current();
    executor.requireInOrder();
    fmt::print(stderr, "{}:{}: {}: block: [{}], thread: [{}] Assertion `{}` failed.\n", file, line,
               function, fmt::join(executor.blockIndex, ","),
               fmt::join(executor.threadIndices[executor.races.thread()], ","), condition);
    noteOnce(fmt::format("a kernel's assert failed at {}:{}", file, line));
    Executor::current().findings().fail(cudaErrorAssert);
}

void __sv_trap() {
    Executor::current().findings().fail(cudaErrorLaunchFailure);
}

void __sv_rounding(int mode) {
    std::fesetround(std::array{FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD}.at(
        static_cast<std::size_t>(mode)));
}
}
