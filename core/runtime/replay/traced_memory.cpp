#include "core/runtime/replay/traced_memory.h"

#include <cstring>

namespace strideview::runtime {
namespace {

/// A value in a register is followed byte by byte up to this size.
constexpr std::size_t largestPack = 128;

std::uint64_t bitsIn(const TrackedAllocation& allocation, Address address, std::size_t bytes,
                     std::uint64_t otherwise) {
    if (!allocation.live || !allocation.holds(address, bytes)) {
        return otherwise;
    }
    std::uint64_t bits = 0;
    std::memcpy(&bits, allocation.storage + (address - allocation.address), bytes);
    return bits;
}

} // namespace

void TracedMemory::endBlock() {
    std::vector<ValueId> kept(m_written.size());
    std::ranges::transform(m_written, kept.begin(),
                           [this](Address byte) { return m_global.at(byte); });
    m_tracer.graph().keepOnly(kept);
    for (std::size_t index = 0; index < kept.size(); ++index) {
        m_global.set(m_written[index], 1, kept[index]);
    }
    m_written.clear();
    m_ofBlock.clear();
    m_variables.clear();
}

const TrackedAllocation* TracedMemory::allocationAt(Address address) {
    if (const TrackedAllocation* missed = m_tracer.missedAt(address)) {
        return missed->constant ? nullptr : missed;
    }
    for (const TrackedAllocation* recent : m_recent) {
        if (recent != nullptr && recent->holds(address)) {
            return recent;
        }
    }
    Executor& executor = m_launch.executor();
    if (executor.stacks().contains(address) || executor.plan().inParameter(address)) {
        return nullptr;
    }
    const TrackedAllocation* allocation = executor.session().memory.near(address);
    if (allocation == nullptr || allocation->constant) {
        return nullptr;
    }
    std::shift_right(m_recent.begin(), m_recent.end(), 1);
    return m_recent[0] = allocation;
}

template <class Visit>
void TracedMemory::forEachPiece(std::uint32_t instruction, std::size_t bytes,
                                std::initializer_list<Address> ends, const Visit& visit) {
    if (const char* layout = m_program.instructions[instruction].text) {
        for (std::size_t offset = 0; offset < bytes; ++offset) {
            if (layout[offset] != 0) {
                visit(offset, static_cast<ElementType>(layout[offset] - 1));
            }
        }
        return;
    }
    ElementType type = ElementType::UInt32;
    for (const Address end : ends) {
        const TrackedAllocation* allocation = allocationAt(end);
        type = allocation != nullptr ? m_symbols.cellTypeOf(*allocation).value_or(type) : type;
    }
    type = bytes % elementBytes(type) == 0 && *ends.begin() % elementBytes(type) == 0
               ? type
               : ElementType::UInt8;
    for (std::size_t offset = 0; offset < bytes; offset += elementBytes(type)) {
        visit(offset, type);
    }
}

void TracedMemory::addLocal(Address address, std::size_t bytes, std::uint32_t firstVariable,
                            std::uint32_t count) {
    m_ofBlock.set(address, bytes, 0);
    m_variables.set(address, bytes, 0);
    for (std::uint32_t variable = firstVariable; variable < firstVariable + count; ++variable) {
        m_variables.set(address + m_program.variables[variable].offset, 1, variable + 1);
    }
}

ValueId TracedMemory::loadPiece(std::uint32_t instruction, const Piece& piece) {
    const TrackedAllocation* allocation = allocationAt(piece.address);
    ByteMap& map =
        allocation == nullptr || allocation->kind == Storage::Shared ? m_ofBlock : m_global;
    std::array<ValueId, 8> room{};
    const std::span bytes = std::span(room).first(piece.bytes);
    const bool reached =
        allocation == nullptr || (allocation->live && allocation->holds(piece.address));
    for (std::size_t byte = 0; reached && byte < piece.bytes; ++byte) {
        bytes[byte] = map.at(piece.address + byte);
    }
    if (allocation == nullptr) {
        return m_tracer.graph().pack(bytes);
    }
    const std::uint32_t array = m_symbols.arrayOf(*allocation, piece.type);
    const std::uint64_t bits = bitsIn(*allocation, piece.address, piece.bytes, 0);
    if (std::ranges::find(bytes, 0U) != bytes.end()) {
        std::ranges::replace(bytes, 0U,
                             m_tracer.make({.bits = bits,
                                            .offset = allocation->offsetOf(piece.address),
                                            .subject = array,
                                            .instruction = instruction,
                                            .kind = ValueKind::Found,
                                            .type = piece.type},
                                           {}));
    }
    const ValueId value = m_tracer.graph().pack(bytes);
    m_tracer.addEvent({.bits = bits,
                       .offset = allocation->offsetOf(piece.address),
                       .target = array,
                       .kind = BlockEventKind::Load,
                       .bytes = static_cast<std::uint8_t>(piece.bytes)},
                      value);
    return value;
}

void TracedMemory::storePiece(std::uint32_t instruction, const Piece& piece, ValueId value,
                              std::uint64_t bits) {
    const TrackedAllocation& allocation = *allocationAt(piece.address);
    const bool atomic = (m_program.instructions[instruction].flags & tracedAtomic) != 0;
    const ValueNode node{.bits = bitsIn(allocation, piece.address, piece.bytes, bits),
                         .offset = allocation.offsetOf(piece.address),
                         .subject = m_symbols.arrayOf(allocation, piece.type),
                         .instruction = instruction,
                         .kind = ValueKind::Store,
                         .type = piece.type,
                         .atomic = atomic};
    const ValueId stored = m_tracer.make(node, std::span(&value, value != 0 ? 1 : 0));
    m_tracer.addEvent({.bits = node.bits,
                       .offset = node.offset,
                       .target = node.subject,
                       .kind = atomic ? BlockEventKind::Atomic : BlockEventKind::Store,
                       .bytes = static_cast<std::uint8_t>(piece.bytes)},
                      stored);
    const bool shared = allocation.kind == Storage::Shared;
    if (!shared) {
        m_tracer.graph().markEffective(stored);
    }
    if (!allocation.live || !allocation.holds(piece.address, piece.bytes) ||
        m_tracer.lacksValues()) {
        return;
    }
    for (Address byte = piece.address; !shared && byte < piece.address + piece.bytes; ++byte) {
        if (!m_tracer.graph().madeByThisBlock(m_global.at(byte))) {
            m_written.push_back(byte);
        }
    }
    (shared ? m_ofBlock : m_global).set(piece.address, piece.bytes, stored);
    if (m_watched - piece.address < piece.bytes) {
        m_watchedVariables = m_tracer.variablesInScope();
    }
}

void TracedMemory::storeLocally(std::uint32_t instruction, Address address,
                                std::span<const ValueId> bytes) {
    for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
        m_ofBlock.set(address + byte, 1, bytes[byte]);
    }
    for (Address start = address; start < address + bytes.size(); ++start) {
        if (const std::uint32_t number = m_variables.at(start)) {
            const auto type = static_cast<ElementType>(m_program.variables[number - 1].type);
            std::uint64_t bits = 0;
            std::memcpy(&bits, std::bit_cast<const void*>(start), elementBytes(type));
            const ValueId value = loadPiece(instruction, {start, elementBytes(type), type});
            m_ofBlock.set(start, elementBytes(type),
                          m_tracer.assign(instruction, number - 1, bits, value));
        }
    }
}

ValueId TracedMemory::load(std::uint32_t instruction, Address address, std::uint64_t bits) {
    const TracedInstruction& access = m_program.instructions[instruction];
    if (access.text != nullptr && access.text[0] != 0) {
        if (const auto type = static_cast<ElementType>(access.text[0] - 1);
            elementBytes(type) == access.number) {
            // What no thread has put into its own memory, such as a literal's element, is just a
            // number.
            const ValueId value = loadPiece(instruction, {address, access.number, type});
            return value != 0 ? value
                              : m_tracer.make(
                                    {.bits = bits, .instruction = instruction, .type = type}, {});
        }
    }
    std::vector<ValueId> bytes(std::min(access.number, largestPack));
    forEachPiece(instruction, bytes.size(), {address}, [&](std::size_t offset, ElementType type) {
        const ValueId value = loadPiece(instruction, {address + offset, elementBytes(type), type});
        for (std::size_t byte = 0; byte < elementBytes(type) && offset + byte < bytes.size();
             ++byte) {
            bytes[offset + byte] = m_tracer.graph().byteOf(value, byte);
        }
    });
    return m_tracer.graph().pack(bytes);
}

void TracedMemory::store(std::uint32_t instruction, Address address, ValueId value,
                         std::uint64_t bits) {
    std::array<ValueId, largestPack> room; // NOLINT(cppcoreguidelines-pro-type-member-init)
    const std::span bytes =
        std::span(room).first(std::min(m_program.instructions[instruction].number, largestPack));
    for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
        bytes[byte] = m_tracer.graph().byteOf(value, byte);
    }
    if (allocationAt(address) == nullptr) {
        storeLocally(instruction, address, bytes);
        return;
    }
    forEachPiece(instruction, bytes.size(), {address}, [&](std::size_t offset, ElementType type) {
        if (allocationAt(address + offset) != nullptr) {
            const std::size_t count = std::min(elementBytes(type), bytes.size() - offset);
            storePiece(instruction, {address + offset, count, type},
                       m_tracer.graph().pack(bytes.subspan(offset, count)), bits);
        }
    });
}

void TracedMemory::copy(std::uint32_t instruction, Address to, Address from, std::size_t bytes) {
    // All is read first, in case the two ends overlap.
    std::vector<ValueId> values(bytes);
    const bool localSource = allocationAt(from) == nullptr;
    for (std::size_t byte = 0; localSource && byte < bytes; ++byte) {
        values[byte] = m_ofBlock.at(from + byte);
    }
    forEachPiece(instruction, localSource ? 0 : bytes, {from, to},
                 [&](std::size_t offset, ElementType type) {
                     const ValueId value =
                         loadPiece(instruction, {from + offset, elementBytes(type), type});
                     for (std::size_t byte = 0; byte < elementBytes(type); ++byte) {
                         values[offset + byte] = m_tracer.graph().byteOf(value, byte);
                     }
                 });
    if (allocationAt(to) == nullptr) {
        storeLocally(instruction, to, values);
        return;
    }
    forEachPiece(instruction, bytes, {to, from}, [&](std::size_t offset, ElementType type) {
        if (allocationAt(to + offset) != nullptr) {
            storePiece(instruction, {to + offset, elementBytes(type), type},
                       m_tracer.graph().pack(std::span(values).subspan(offset, elementBytes(type))),
                       0);
        }
    });
}

void TracedMemory::fill(std::uint32_t instruction, Address to, ValueId value, std::size_t bytes) {
    if (allocationAt(to) == nullptr) {
        storeLocally(instruction, to, std::vector(bytes, value));
        return;
    }
    forEachPiece(instruction, bytes, {to}, [&](std::size_t offset, ElementType type) {
        if (allocationAt(to + offset) != nullptr) {
            storePiece(instruction, {to + offset, elementBytes(type), type}, value, 0);
        }
    });
}

} // namespace strideview::runtime
