#include "core/runtime/recorder/scope.h"

#include <algorithm>
#include <bit>

namespace strideview::runtime {

void nameAfter(TrackedAllocation& allocation, std::string_view name, const DataType& type) {
    allocation.name = name;
    allocation.data.single = type.kind != TypeKind::Array;
    allocation.data.type = allocation.data.single ? &type : type.target;
    allocation.record.described = false;
}

std::vector<BlockId> Scope::update(std::vector<Variable> variables) {
    m_variables = std::move(variables);
    std::vector<BlockId> ended;
    std::erase_if(m_unregistered, [&](const auto& entry) {
        const UnregisteredVariable& kept = entry.second;
        const bool alive = std::ranges::any_of(m_variables, [&](const Variable& variable) {
            return variable.address == entry.first &&
                   variable.declaration->id == kept.declaration &&
                   variable.type->bytes == kept.allocation.bytes;
        });
        if (!alive && kept.allocation.record.id != noBlock) {
            ended.push_back(kept.allocation.record.id);
        }
        return !alive;
    });
    return ended;
}

TrackedAllocation& Scope::allocationOf(const Variable& variable) {
    TrackedAllocation* allocation = m_memory.liveAt(variable.address);
    if (allocation == nullptr) {
        const auto [entry, isNew] = m_unregistered.try_emplace(variable.address);
        allocation = &entry->second.allocation;
        if (isNew) {
            entry->second.declaration = variable.declaration->id;
            allocation->address = variable.address;
            allocation->bytes = variable.type->bytes;
            allocation->storage = std::bit_cast<std::byte*>(variable.address);
            allocation->kind = variable.global ? Storage::Global : Storage::Stack;
        }
    }
    if (allocation->data.type == nullptr && allocation->address == variable.address &&
        allocation->bytes == variable.type->bytes) {
        nameAfter(*allocation, variable.declaration->name, *variable.type);
        if (allocation->symbol != nullptr) {
            nameAfter(*allocation->symbol, variable.declaration->name, *variable.type);
        }
    }
    return *allocation;
}

TrackedAllocation* Scope::allocationAt(Address address) {
    const auto variable = std::ranges::find_if(m_variables, [address](const Variable& candidate) {
        return address - candidate.address < candidate.type->bytes;
    });
    return variable != m_variables.end() ? &allocationOf(*variable) : m_memory.near(address);
}

} // namespace strideview::runtime
