// The variables and kernels that the compiler pass registers as the program starts.

#include "core/runtime/simulator/program_variables.h"

#include "core/runtime/simulator/machine.h"

#include <cstring>

// NOLINTBEGIN(readability-identifier-naming): the compiler pass refers to it by this name
extern "C" {
alignas(1024) std::array<std::byte, strideview::runtime::mostSharedBytes +
                                        strideview::runtime::variablePadBytes> __sv_dynamic_shared;
}
// NOLINTEND(readability-identifier-naming)

namespace strideview::runtime {
namespace {

/// The compiler describes no variable that is only declared, as an extern __shared__ array is. Its
/// sign is therefore read from the words between `__shared__` and its name.
bool declaredUnsigned(const ProgramVariable& variable) {
    static auto& known = *new std::map<const char*, bool>;
    const auto [entry, isNew] = known.try_emplace(variable.name);
    if (!isNew) {
        return entry->second;
    }
    for (const SourceFile& file : Session::current().setup.header.sources) {
        const std::string_view text = file.text;
        for (std::size_t at = text.find("__shared__"); at != std::string_view::npos;
             at = text.find("__shared__", at + 1)) {
            std::string_view words = text.substr(at, text.find_first_of("[;", at) - at);
            words = words.substr(0, words.find_last_not_of(" \t\n") + 1);
            if (words.ends_with(std::string(" ") + variable.name)) {
                words.remove_suffix(std::strlen(variable.name));
                entry->second = std::ranges::any_of(
                    std::array{"unsigned", "uint", "uchar", "ushort", "ulong", "size_t"},
                    [words](const char* word) {
                        return words.find(word) != std::string_view::npos;
                    });
            }
        }
    }
    return entry->second;
}

} // namespace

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
    // The compiler pass knows sizes and signs, but no names of types.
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
    ProgramVariable variable = kernel.dynamicShared != nullptr ? *kernel.dynamicShared : unnamed;
    if (variable.letter == 'i' && declaredUnsigned(variable)) {
        variable.letter = 'u';
    }
    TrackedAllocation allocation = allocationOf(variable, address);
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

extern "C" void __sv_keep_first_value(const strideview::runtime::ProgramVariable* variable) {
    using namespace strideview::runtime;
    const TrackedAllocation* allocation = machine().deviceVariables.at(variable->symbol);
    machine().firstValues[allocation].assign(allocation->storage,
                                             allocation->storage + allocation->bytes);
}

extern "C" void __sv_add_kernel(const strideview::runtime::ProgramKernel* kernel) {
    strideview::runtime::Machine::current().kernels[kernel->function] = kernel;
}
