#include "core/program/recorder/namer.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <fmt/core.h>

namespace strideview {
namespace {

constexpr std::size_t quickBudget = 600;
constexpr std::size_t smallTable = 32;
constexpr std::size_t slotsAhead = 4;
constexpr std::size_t longestName = 40;

} // namespace

std::string Namer::Path::text() const {
    if (parent == nullptr) {
        return std::string(member);
    }
    std::string before = parent->text();
    if (index) {
        return fmt::format("{}[{}]", before, *index);
    }
    if (member.empty()) {
        return before;
    }
    // The far nodes of a list are told apart by the picture's arrows.
    return fmt::format("{}{}{}",
                       before.size() > longestName || before.starts_with("…") ? "…" : before,
                       parent->pointer ? "->" : ".", member);
}

void Namer::walk(std::span<MemoryBlock* const> wanted, Address slot) {
    m_credit += quickBudget;
    m_budget = quickBudget;
    pass(slot, false);
    if (std::ranges::any_of(wanted, [](const MemoryBlock* block) {
            return block != nullptr && block->live && block->name.empty();
        })) {
        m_budget = m_credit;
        pass(slot, true);
        m_credit = m_budget;
    }
}

void Namer::pass(Address slot, bool thorough) {
    ++m_walk;
    m_thorough = thorough;
    m_reached.clear();
    m_owners.clear();
    const std::vector<Variable>& variables = m_scope.variables();
    std::size_t visited = 0;
    for (auto first = variables.begin(); first != variables.end();) {
        m_depth = first->depth;
        const auto last = std::find_if(
            first, variables.end(), [this](const Variable& next) { return next.depth != m_depth; });
        // A real GPU uses an address again, so a stale variable may hold the new block's too.
        for (const bool holdingSlot : {true, false}) {
            for (const Variable& variable : std::span(first, last)) {
                if ((slot - variable.address < variable.type->bytes) == holdingSlot) {
                    visitVariable(variable);
                }
            }
        }
        m_variable = nullptr;
        for (; visited < m_reached.size(); ++visited) {
            visitElements(*m_reached[visited]);
        }
        first = last;
    }
}

void Namer::visitVariable(const Variable& variable) {
    if (variable.type->kind == TypeKind::Array || m_memory.liveAt(variable.address) != nullptr) {
        MemoryBlock& block = m_scope.blockOf(variable);
        if (variable.type->kind == TypeKind::Array) {
            block.naming.lastWalk = m_walk;
            m_reached.push_back(&block);
            return;
        }
    }
    m_variable = &variable;
    visitValue(std::bit_cast<const std::byte*>(variable.address), *variable.type,
               {nullptr, variable.declaration->name});
}

void Namer::visitElements(MemoryBlock& block) {
    if (block.storage == nullptr || block.type == nullptr || !block.type->holdsPointers ||
        block.pitchBytes != 0) {
        return;
    }
    const std::size_t count = block.bytes / block.type->bytes;
    const std::string name = block.name; // a list that leads back here may rename it
    if (count == 1 && block.type->kind == TypeKind::Struct &&
        !block.type->fields.front().name.empty()) {
        visitValue(block.storage, *block.type, {nullptr, name, {}, !block.single});
        return;
    }
    const bool whole = m_thorough || count <= smallTable;
    const Path root{nullptr, name};
    for (std::size_t index = whole ? 0 : block.naming.cursor;
         index < count && m_budget > 0 && (whole || index <= block.naming.cursor + slotsAhead);
         ++index) {
        m_news = false;
        visitValue(block.storage + index * block.type->bytes, *block.type, {&root, {}, index});
        block.naming.cursor = m_news ? index : block.naming.cursor;
    }
}

void Namer::visitValue(const std::byte* value, const DataType& type, const Path& path) {
    if (!type.holdsPointers || m_budget == 0) {
        return;
    }
    if (type.kind == TypeKind::Pointer) {
        --m_budget;
        Address address = 0;
        std::memcpy(&address, value, sizeof address);
        reach(address, type.target, path);
    } else if (type.kind == TypeKind::Array) {
        for (std::size_t index = 0; index < type.bytes / type.target->bytes && m_budget > 0;
             ++index) {
            visitValue(value + index * type.target->bytes, *type.target, {&path, {}, index});
        }
    } else {
        for (const DataField& field : type.fields) {
            visitValue(value + field.offset, *field.type, {&path, field.name});
        }
    }
}

void Namer::reach(Address address, const DataType* target, const Path& path) {
    MemoryBlock* block = m_memory.liveAt(address);
    if (block == nullptr || block->kind != Storage::Allocated) {
        return;
    }
    // new[] keeps a count before objects that have destructors.
    const bool afterCount = block->maker == Maker::NewArray &&
                            address - block->address == sizeof(std::size_t) && target != nullptr &&
                            target->kind == TypeKind::Struct;
    if (address != block->address && !afterCount) {
        return;
    }
    if (target != nullptr && !afterCount && block->type == nullptr) {
        block->type = target;
        block->record.described = false;
    }
    BlockNaming& naming = block->naming;
    if (naming.lastWalk == m_walk) {
        return;
    }
    naming.lastWalk = m_walk;
    m_reached.push_back(block);
    if (block->name.empty() || m_depth < naming.depth ||
        (naming.byVariable && m_variable == nullptr && m_depth == naming.depth)) {
        block->name = path.text();
        block->record.described = false;
        naming.depth = m_depth;
        naming.byVariable = m_variable != nullptr;
        m_news = true;
    }
    if (m_variable != nullptr && block->name.starts_with(m_variable->declaration->name)) {
        m_owners.push_back(m_variable);
    }
}

} // namespace strideview
