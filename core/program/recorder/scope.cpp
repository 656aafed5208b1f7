#include "core/program/recorder/scope.h"

#include <algorithm>
#include <bit>

namespace strideview {

void nameAfter(MemoryBlock& block, std::string_view name, const DataType& type) {
    block.name = name;
    block.single = type.kind != TypeKind::Array;
    block.type = block.single ? &type : type.target;
    block.record.described = false;
}

std::vector<BlockId> Scope::update(std::vector<Variable> variables) {
    m_variables = std::move(variables);
    std::vector<BlockId> ended;
    std::erase_if(m_kept, [&](const auto& entry) {
        const Kept& kept = entry.second;
        const bool alive = std::ranges::any_of(m_variables, [&](const Variable& variable) {
            return variable.address == entry.first &&
                   variable.declaration->id == kept.declaration &&
                   variable.type->bytes == kept.block.bytes;
        });
        if (!alive && kept.block.record.id != noBlock) {
            ended.push_back(kept.block.record.id);
        }
        return !alive;
    });
    return ended;
}

MemoryBlock& Scope::blockOf(const Variable& variable) {
    MemoryBlock* block = m_memory.liveAt(variable.address);
    if (block == nullptr) {
        const auto [entry, isNew] = m_kept.try_emplace(variable.address);
        block = &entry->second.block;
        if (isNew) {
            entry->second.declaration = variable.declaration->id;
            block->address = variable.address;
            block->bytes = variable.type->bytes;
            block->storage = std::bit_cast<std::byte*>(variable.address);
            block->kind = variable.global ? Storage::Global : Storage::Stack;
        }
    }
    if (block->type == nullptr && block->address == variable.address &&
        block->bytes == variable.type->bytes) {
        nameAfter(*block, variable.declaration->name, *variable.type);
        if (block->symbol != nullptr) {
            nameAfter(*block->symbol, variable.declaration->name, *variable.type);
        }
    }
    return *block;
}

MemoryBlock* Scope::blockAt(Address address) {
    const auto variable = std::ranges::find_if(m_variables, [address](const Variable& candidate) {
        return address - candidate.address < candidate.type->bytes;
    });
    return variable != m_variables.end() ? &blockOf(*variable) : m_memory.near(address);
}

} // namespace strideview
