#pragma once

#include "core/runtime/replay/block_tracer.h"
#include "core/runtime/replay/byte_map.h"

namespace strideview::runtime {

/// Knows, for each byte that traced code has written, the value that it holds. Each function is
/// called just after the running thread has made the access.
class TracedMemory {
public:
    TracedMemory(const TracedProgram& program, ReplayedLaunch& launch, TracedSymbols& symbols,
                 BlockTracer& tracer)
        : m_program(program), m_launch(launch), m_symbols(symbols), m_tracer(tracer) {}

    /// Keeps the variables that are in scope whenever a thread writes this byte of global memory.
    void watch(Address address) { m_watched = address; }
    [[nodiscard]] const std::vector<VariableValue>& variablesAtWatchedStore() const {
        return m_watchedVariables;
    }
    /// The value that a byte of global memory holds, or 0 if no traced block has written it.
    [[nodiscard]] ValueId valueAt(Address address) { return m_global.at(address); }
    /// Forgets shared and local memory, and the values that have not reached global memory.
    void endBlock();

    /// A function has been entered that keeps this variable in memory.
    void addLocal(Address address, std::size_t bytes, std::uint32_t firstVariable,
                  std::uint32_t count);
    ValueId load(std::uint32_t instruction, Address address, std::uint64_t bits);
    /// `bits` is used only if the store has missed its allocation, so that memory does not have
    /// them.
    void store(std::uint32_t instruction, Address address, ValueId value, std::uint64_t bits);
    void copy(std::uint32_t instruction, Address to, Address from, std::size_t bytes);
    void fill(std::uint32_t instruction, Address to, ValueId value, std::size_t bytes);

private:
    /// One number of an access.
    struct Piece {
        Address address;
        std::size_t bytes;
        ElementType type;
    };

    /// Returns null for the thread's own memory.
    [[nodiscard]] const TrackedAllocation* allocationAt(Address address);
    /// Calls `visit` with the offset and the type of each number of an access.
    template <class Visit>
    void forEachPiece(std::uint32_t instruction, std::size_t bytes,
                      std::initializer_list<Address> ends, const Visit& visit);
    ValueId loadPiece(std::uint32_t instruction, const Piece& piece);
    void storePiece(std::uint32_t instruction, const Piece& piece, ValueId value,
                    std::uint64_t bits);
    /// Writes bytes of the thread's own memory, and assigns to the variables that start among them.
    void storeLocally(std::uint32_t instruction, Address address, std::span<const ValueId> bytes);

    const TracedProgram& m_program;
    ReplayedLaunch& m_launch;
    TracedSymbols& m_symbols;
    BlockTracer& m_tracer;

    ByteMap m_global;
    /// Shared memory, and the threads' own.
    ByteMap m_ofBlock;
    /// The index, plus one, of the variable that starts at a byte of a thread's own memory.
    ByteMap m_variables;
    /// The bytes of global memory that this block has written.
    std::vector<Address> m_written;
    std::array<const TrackedAllocation*, 4> m_recent{};

    Address m_watched = 0;
    std::vector<VariableValue> m_watchedVariables;
};

} // namespace strideview::runtime
