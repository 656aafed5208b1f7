#include "core/runtime/simulator/machine.h"

#include "core/runtime/check/call_rules.h"
#include "core/runtime/recorder/endings.h"
#include "core/runtime/simulator/kernel_run.h"

#include <algorithm>
#include <cstdio>

namespace strideview::runtime {
namespace {

/// The largest that a GPU of today grants.
constexpr std::size_t largestDeviceBytes = std::size_t{80} << 30;

[[maybe_unused]] const Machine& loaded = Machine::current();

} // namespace

Machine& Machine::current() {
    static Machine& machine = *new Machine;
    return machine;
}

Machine::Machine() {
    delete std::exchange(session.backend, this);
}

cudaError_t Machine::waited() {
    pending.settle();
    std::fwrite(printed.data(), 1, printed.size(), stdout);
    printed.clear();
    unseenOutput.reset();
    return fault = comingFault;
}

cudaError_t Machine::waitForAll() {
    streams.hostWaitsForAll();
    return waited();
}

cudaError_t Machine::waitFor(StreamOrder::Stream stream) {
    streams.hostWaits(streams.record(stream));
    return waited();
}

std::optional<StreamOrder::Stream> Machine::streamOf(cudaStream_t handle) const {
    const StreamOrder::Stream stream =
        handle == cudaStreamLegacy || handle == cudaStreamPerThread ? 0 : addressOf(handle);
    return streams.exists(stream) ? std::optional(stream) : std::nullopt;
}

Address Machine::allocate(Side side, std::size_t bytes) {
    if (bytes > largestDeviceBytes) {
        return 0;
    }
    session.claim(bytes);
    const Address address = side == Side::Device ? m_addresses.allocate(bytes)
                                                 : session.heap.allocate(bytes, deviceAlignment);
    if (address == 0) {
        endAtLimit("the system has no more memory for it");
    }
    return address;
}

void Machine::release(const TrackedAllocation& allocation) {
    session.allocatedBytes -= allocation.bytes;
    if (allocation.side == Side::Device) {
        m_addresses.release(allocation.address);
    } else {
        session.heap.release(allocation.address, allocation.bytes);
    }
}

void Machine::hostWrote(const void* answer, std::size_t bytes) {
    if (TrackedAllocation* allocation = session.memory.liveAt(addressOf(answer));
        allocation != nullptr && allocation->holds(addressOf(answer), bytes)) {
        allocation->setShadow(addressOf(answer) - allocation->address, bytes, written);
        session.memory.noteWrite(*allocation, addressOf(answer) - allocation->address, bytes);
    }
}

std::size_t Machine::sharedLimitOf(const void* stub) {
    const auto raised = raisedSharedLimits.find(stub);
    return raised != raisedSharedLimits.end()
               ? raised->second
               : defaultSharedBytes - std::min(staticSharedBytes, defaultSharedBytes);
}

void Machine::launchInterrupted() {
    if (KernelRun::running != nullptr) {
        KernelRun::running->conclude();
    }
}

void Machine::programEnds(Call& closing) {
    if (unseenOutput && !session.faulted) {
        closing.report(*unseenOutput);
    }
}

TrackedAllocation allocationOf(const ProgramVariable& variable, Address address) {
    TrackedAllocation allocation{.address = address,
                                 .bytes = variable.bytes,
                                 .storage = std::bit_cast<std::byte*>(address),
                                 .side = Side::Device,
                                 .kind = Storage::Global,
                                 .watched = true,
                                 .padBytes = variablePadBytes};
    if (variable.kind == VariableKind::Host) {
        allocation.side = Side::Host; // DWARF has a better name and type
        return allocation;
    }
    allocation.name = variable.kind != VariableKind::Literal || variable.name[0] != '.'
                          ? variable.name
                          : "a string literal";
    allocation.constant = variable.kind == VariableKind::Literal;
    allocation.side = variable.kind == VariableKind::Managed ? Side::Managed : Side::Device;
    if (variable.kind >= VariableKind::Shared) {
        allocation.kind = variable.kind == VariableKind::Local ? Storage::Stack : Storage::Shared;
    }
    // The compiler pass knows sizes, but no signs and no names of types.
    DebugTypes& types = Session::current().debug.types();
    const auto* element = std::ranges::find_if(allElementTypes, [&variable](ElementType type) {
        return kindOf(type) == variable.letter && elementBytes(type) == variable.elementBytes;
    });
    if (element != allElementTypes.end() && variable.kind != VariableKind::Device) {
        allocation.type = types.scalar(*element);
        allocation.single = variable.bytes == variable.elementBytes;
        allocation.type = variable.columns != 0 ? types.arrayOf(*allocation.type, variable.columns)
                                                : allocation.type;
    }
    return allocation;
}

} // namespace strideview::runtime

extern "C" void __sv_add_variable(const strideview::runtime::ProgramVariable* variable) {
    using namespace strideview;
    Machine& machine = Machine::current();
    if (variable->bytes == 0) {
        return;
    }
    TrackedAllocation& allocation =
        machine.session.memory.add(allocationOf(*variable, addressOf(variable->address)));
    if (variable->kind == VariableKind::Shared) {
        allocation.shadow = allocateShadow(allocation.bytes);
        machine.sharedVariables.push_back(&allocation);
    } else if (variable->kind != VariableKind::Host) {
        machine.deviceVariables[variable->symbol] = &allocation;
        if (variable->kind == VariableKind::Managed) {
            machine.symbols[variable->address] =
                &allocation; // the host knows it by its real address
        }
    }
}

extern "C" void __sv_add_kernel(const strideview::runtime::ProgramKernel* kernel) {
    strideview::runtime::Machine::current().kernels[kernel->function] = kernel;
}
