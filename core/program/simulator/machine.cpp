#include "core/program/simulator/machine.h"

#include "core/check/call_rules.h"
#include "core/program/recorder/endings.h"
#include "core/program/simulator/kernel_run.h"

#include <algorithm>
#include <cstdio>

namespace strideview {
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
    delete std::exchange(session.route, this);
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

void Machine::release(const MemoryBlock& block) {
    session.allocatedBytes -= block.bytes;
    if (block.side == Side::Device) {
        m_addresses.release(block.address);
    } else {
        session.heap.release(block.address, block.bytes);
    }
}

void Machine::hostWrote(const void* answer, std::size_t bytes) {
    if (MemoryBlock* block = session.memory.liveAt(addressOf(answer));
        block != nullptr && block->holds(addressOf(answer), bytes)) {
        block->setMarks(addressOf(answer) - block->address, bytes, written);
        session.memory.noteWrite(*block, addressOf(answer) - block->address, bytes);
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

MemoryBlock blockOf(const ProgramVariable& variable, Address address) {
    MemoryBlock block{.address = address,
                      .bytes = variable.bytes,
                      .storage = std::bit_cast<std::byte*>(address),
                      .side = Side::Device,
                      .kind = Storage::Global,
                      .watched = true,
                      .padBytes = variablePadBytes};
    if (variable.kind == VariableKind::Host) {
        block.side = Side::Host; // DWARF has a better name and type
        return block;
    }
    block.name = variable.kind != VariableKind::Literal || variable.name[0] != '.'
                     ? variable.name
                     : "a string literal";
    block.constant = variable.kind == VariableKind::Literal;
    block.side = variable.kind == VariableKind::Managed ? Side::Managed : Side::Device;
    if (variable.kind >= VariableKind::Shared) {
        block.kind = variable.kind == VariableKind::Local ? Storage::Stack : Storage::Shared;
    }
    // The compiler pass knows sizes, but no signs and no names of types.
    DebugTypes& types = Session::current().debug.types();
    const auto* element = std::ranges::find_if(allElementTypes, [&variable](ElementType type) {
        return kindOf(type) == variable.letter && elementBytes(type) == variable.elementBytes;
    });
    if (element != allElementTypes.end() && variable.kind != VariableKind::Device) {
        block.type = types.scalar(*element);
        block.single = variable.bytes == variable.elementBytes;
        block.type =
            variable.columns != 0 ? types.arrayOf(*block.type, variable.columns) : block.type;
    }
    return block;
}

} // namespace strideview

extern "C" void __sv_add_variable(const strideview::ProgramVariable* variable) {
    using namespace strideview;
    Machine& machine = Machine::current();
    if (variable->bytes == 0) {
        return;
    }
    MemoryBlock& block =
        machine.session.memory.add(blockOf(*variable, addressOf(variable->address)));
    if (variable->kind == VariableKind::Shared) {
        block.marks = allocateShadow(block.bytes);
        machine.sharedVariables.push_back(&block);
    } else if (variable->kind != VariableKind::Host) {
        machine.deviceVariables[variable->symbol] = &block;
        if (variable->kind == VariableKind::Managed) {
            machine.symbols[variable->address] = &block; // the host knows it by its real address
        }
    }
}

extern "C" void __sv_add_kernel(const strideview::ProgramKernel* kernel) {
    strideview::Machine::current().kernels[kernel->function] = kernel;
}
