// The variables and kernels that the compiler pass registers as the program starts.

#include "core/runtime/simulator/program_variables.h"

#include "core/runtime/simulator/machine.h"

// NOLINTBEGIN(readability-identifier-naming): the compiler pass refers to it by this name
extern "C" {
alignas(1024) std::array<std::byte, strideview::runtime::mostSharedBytes +
                                        strideview::runtime::variablePadBytes> __sv_dynamic_shared;
}
// NOLINTEND(readability-identifier-naming)

namespace strideview::runtime {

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
        allocation.data.type = types.scalar(*element);
        allocation.data.single = variable.bytes == variable.elementBytes;
        allocation.data.type = variable.columns != 0
                                   ? types.arrayOf(*allocation.data.type, variable.columns)
                                   : allocation.data.type;
    }
    return allocation;
}

void sizeDynamicShared(const ProgramKernel& kernel, std::size_t bytes) {
    const Address address = addressOf(__sv_dynamic_shared.data());
    const ProgramVariable unnamed{.address = nullptr,
                                  .symbol = "",
                                  .name = "the extern __shared__ array",
                                  .bytes = 0,
                                  .columns = 0,
                                  .elementBytes = 1,
                                  .letter = 0,
                                  .kind = VariableKind::DynamicShared};
    TrackedAllocation allocation =
        allocationOf(kernel.dynamicShared != nullptr ? *kernel.dynamicShared : unnamed, address);
    allocation.bytes = bytes;
    allocation.sizedByLaunch = true;
    allocation.padBytes = __sv_dynamic_shared.size() - allocation.bytes;
    allocation.shadow = ShadowBytes(allocation.bytes + 1);
    MemoryMap& memory = Session::current().memory;
    if (TrackedAllocation* last = memory.near(address);
        last != nullptr && last->address == address) {
        last->record = {};
        memory.remove(*last);
    }
    memory.add(std::move(allocation));
}

} // namespace strideview::runtime

extern "C" void __sv_add_variable(const strideview::runtime::ProgramVariable* variable) {
    using namespace strideview::runtime;
    Machine& machine = Machine::current();
    if (variable->bytes == 0) {
        return;
    }
    TrackedAllocation& allocation =
        machine.session.memory.add(allocationOf(*variable, addressOf(variable->address)));
    if (variable->kind == VariableKind::Shared) {
        allocation.shadow = ShadowBytes(allocation.bytes);
    } else if (variable->kind != VariableKind::Host) {
        machine.deviceVariables[variable->symbol] = &allocation;
        if (variable->kind == VariableKind::Managed) {
            // The host knows a managed variable by its real address.
            machine.symbols[variable->address] = &allocation;
        }
    }
}

extern "C" void __sv_add_kernel(const strideview::runtime::ProgramKernel* kernel) {
    strideview::runtime::Machine::current().kernels[kernel->function] = kernel;
}
