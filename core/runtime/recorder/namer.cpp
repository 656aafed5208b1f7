#include "core/runtime/recorder/namer.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <fmt/core.h>

namespace strideview::runtime {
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
    // The name of a node far down a linked list is cut short. The arrows in the picture tell such
    // nodes apart.
    return fmt::format("{}{}{}",
                       before.size() > longestName || before.starts_with("…") ? "…" : before,
                       parent->pointer ? "->" : ".", member);
}

void Namer::walk(std::span<TrackedAllocation* const> wanted, Address slot) {
    m_savedBudget += quickBudget;
    m_budget = quickBudget;
    pass(slot, false);
    if (std::ranges::any_of(wanted, [](const TrackedAllocation* allocation) {
            return allocation != nullptr && allocation->live && allocation->name.empty();
        })) {
        m_budget = m_savedBudget;
        pass(slot, true);
        m_savedBudget = m_budget;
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
        // The variable that the call has just set comes first. A real GPU reuses addresses, so a
        // stale pointer in another variable may equal the new allocation's address too.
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
        TrackedAllocation& allocation = m_scope.allocationOf(variable);
        if (variable.type->kind == TypeKind::Array) {
            allocation.naming.lastWalk = m_walk;
            m_reached.push_back(&allocation);
            return;
        }
    }
    m_variable = &variable;
    visitValue(std::bit_cast<const std::byte*>(variable.address), *variable.type,
               {nullptr, variable.declaration->name});
}

void Namer::visitElements(TrackedAllocation& allocation) {
    if (allocation.storage == nullptr || allocation.data.type == nullptr ||
        !allocation.data.type->holdsPointers || allocation.rows.pitchBytes != 0) {
        return;
    }
    const std::size_t count = allocation.bytes / allocation.data.type->bytes;
    // The name is copied, because a circular list may lead back here and rename the allocation.
    const std::string name = allocation.name;
    if (count == 1 && allocation.data.type->kind == TypeKind::Struct &&
        !allocation.data.type->fields.front().name.empty()) {
        visitValue(allocation.storage, *allocation.data.type,
                   {nullptr, name, {}, !allocation.data.single});
        return;
    }
    const bool whole = m_thorough || count <= smallTable;
    const Path root{nullptr, name};
    for (std::size_t index = whole ? 0 : allocation.naming.cursor;
         index < count && m_budget > 0 && (whole || index <= allocation.naming.cursor + slotsAhead);
         ++index) {
        m_namedOne = false;
        visitValue(allocation.storage + index * allocation.data.type->bytes, *allocation.data.type,
                   {&root, {}, index});
        allocation.naming.cursor = m_namedOne ? index : allocation.naming.cursor;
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
        followPointer(address, type.target, path);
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

void Namer::followPointer(Address address, const DataType* target, const Path& path) {
    TrackedAllocation* allocation = m_memory.liveAt(address);
    if (allocation == nullptr || allocation->kind != Storage::Allocated) {
        return;
    }
    // For objects that have destructors, new[] stores their count at the start of the allocation
    // and returns the address after it.
    const bool afterCount = allocation->maker == Maker::NewArray &&
                            address - allocation->address == sizeof(std::size_t) &&
                            target != nullptr && target->kind == TypeKind::Struct;
    if (address != allocation->address && !afterCount) {
        return;
    }
    if (target != nullptr && !afterCount && allocation->data.type == nullptr) {
        allocation->data.type = target;
        allocation->record.described = false;
    }
    AllocationNaming& naming = allocation->naming;
    if (naming.lastWalk == m_walk) {
        return;
    }
    naming.lastWalk = m_walk;
    m_reached.push_back(allocation);
    if (allocation->name.empty() || m_depth < naming.depth ||
        (naming.byVariable && m_variable == nullptr && m_depth == naming.depth)) {
        allocation->name = path.text();
        allocation->record.described = false;
        naming.depth = m_depth;
        naming.byVariable = m_variable != nullptr;
        m_namedOne = true;
    }
    if (m_variable != nullptr && allocation->name.starts_with(m_variable->declaration->name)) {
        m_owners.push_back(m_variable);
    }
}

} // namespace strideview::runtime
