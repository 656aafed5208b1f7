#pragma once

#include "core/device/observer.h"
#include "core/trace/region.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

// What a trace file holds. Its records list these fields in order (see codec.cpp) and store
// enumerators by number, so both only ever grow at the end. docs/trace-format.md describes them.

namespace strideview {

struct SourceFile {
    /// As SourcePlace names it.
    std::string name;
    std::string text;

    bool operator==(const SourceFile&) const = default;
};

struct TraceHeader {
    /// What ran: a matrix's or a program's name.
    std::string title;
    std::string device;
    bool simulated = true;
    /// A program's file, then its own headers, as they were compiled.
    std::vector<SourceFile> sources{};
    /// What its run did not check or record.
    std::vector<std::string> notes{};

    bool operator==(const TraceHeader&) const = default;
};

enum class TypeKind : std::uint8_t { Scalar, Pointer, Array, Struct, Handle };

struct Field {
    std::string name;
    std::size_t offset = 0;
    TypeId type{};

    bool operator==(const Field&) const = default;
};

struct Type {
    TypeKind kind = TypeKind::Scalar;
    std::string name;
    std::size_t bytes = 0;
    ElementType scalar = ElementType::UInt8;
    /// What a pointer points to, or an array holds.
    std::optional<TypeId> target{};
    std::vector<Field> fields{};

    bool operator==(const Type&) const = default;
};

/// See ArrayId. The two values are the ends of its colour scale.
struct ArrayInfo {
    std::string name;
    Shape shape;
    double low = 0;
    double high = 0;

    bool operator==(const ArrayInfo&) const = default;
};

enum class Side : std::uint8_t { Host, Device, Pinned, Managed };

/// Where an allocation's memory comes from. All but the first are a program's variables.
enum class Storage : std::uint8_t { Allocated, Stack, Global, Shared };

struct Allocation {
    Side side = Side::Host;
    Address address = 0;
    std::size_t bytes = 0;
    /// Zero unless it was allocated pitched.
    std::size_t pitchBytes = 0;
    /// A CUDA array: the address is a handle, and the bytes have no known order.
    bool opaque = false;
    Storage storage = Storage::Allocated;

    bool operator==(const Allocation&) const = default;
};

/// What an allocation holds. It may come at a later step than the allocation.
struct Description {
    BlockId block{};
    std::string name;
    TypeId type{};
    Shape shape;
    std::optional<ArrayElement> origin{};

    bool operator==(const Description&) const = default;
};

enum class ByteState : std::uint8_t { NeverWritten, Recorded, NotRecorded };

struct Write {
    Region region;
    ByteState state = ByteState::Recorded;
    /// The packed bytes, if recorded: every chunk but the last holds chunkBytes.
    std::vector<ChunkId> chunks{};
    /// Host code did this since the step before; the call itself did not.
    bool beforeCall = false;

    bool operator==(const Write&) const = default;
};

inline constexpr std::size_t chunkBytes = std::size_t{32} << 10;

/// A copy as it was asked for: a mistaken one may run past its allocations, or have none.
struct Transfer {
    Region from;
    Region to;
    CopyKind kind = CopyKind::Default;

    bool operator==(const Transfer&) const = default;
};

struct Argument {
    /// Empty where the value speaks for itself.
    std::string name;
    std::string value;

    bool operator==(const Argument&) const = default;
};

struct SourcePlace {
    std::string file;
    std::uint32_t line = 0;

    bool operator==(const SourcePlace&) const = default;
};

enum class Severity : std::uint8_t { Warning, Error };

/// Bytes that were reached from an allocation but lie outside it.
struct Stray {
    BlockId block = noBlock;
    /// From the allocation's start: negative before it.
    std::int64_t offset = 0;
    std::size_t bytes = 0;

    bool operator==(const Stray&) const = default;
};

struct Finding {
    std::string kind;
    Severity severity = Severity::Error;
    SourcePlace place;
    std::size_t count = 1;
    std::string message;
    std::string why;
    std::string onGpu;
    std::string fix;
    std::vector<std::uint32_t> relatedLines;
    /// The offending bytes that lie within allocations.
    std::vector<Region> bytes;
    /// A few words for a list: "Row pointers copied as if they were floats".
    std::string title{};
    std::vector<Stray> strays{};
    /// The kernel's threads that took part, the offender first; see Access::thread.
    std::vector<std::uint64_t> threads{};

    bool operator==(const Finding&) const = default;
};

enum class AccessKind : std::uint8_t { Load, Store, Atomic };

/// One load or store of a kernel.
struct Access {
    /// The block's number times the threads in a block, plus the thread's number in it. Both are
    /// counted with x fastest.
    std::uint64_t thread = 0;
    AccessKind kind = AccessKind::Load;
    /// noBlock for a null or wild pointer.
    BlockId block = noBlock;
    /// From the allocation's start, and perhaps outside it. With noBlock, this is the address.
    std::int64_t offset = 0;
    std::uint32_t bytes = 0;
    /// Tells the kernel's instructions apart. A warp runs each one together.
    std::uint32_t instruction = 0;
    /// In the file of the kernel; 0 inside a library function.
    std::uint32_t line = 0;

    bool operator==(const Access&) const = default;
};

struct Launch {
    std::array<std::uint32_t, 3> grid{1, 1, 1};
    std::array<std::uint32_t, 3> block{1, 1, 1};
    /// How many accesses were checked. A real GPU shows none.
    std::uint64_t checkedAccesses = 0;
    /// The threads below this number, in whole warps, have their first `accessesPerThread`
    /// accesses to global memory recorded.
    std::uint64_t recordedThreads = 0;
    std::uint32_t accessesPerThread = 0;
    /// Those, and the ones in findings. Each thread's are in its own order.
    std::vector<Access> accesses{};
    /// The run had used up its budget of fully checked accesses, so some or all of this launch's
    /// blocks were checked only for accesses out of bounds.
    bool boundsOnly = false;

    bool operator==(const Launch&) const = default;
};

enum class CallKind : std::uint8_t { Other, Allocate, Free, Copy, Fill, Launch };

/// One call, and all that it did to memory.
struct Step {
    CallKind kind = CallKind::Other;
    /// The heading that it is listed under.
    std::string section;
    /// Its entry in the list. Neighbours with the same label fold into one.
    std::string label;
    std::string function;
    std::vector<Argument> arguments;
    Status status = Status::Success;
    /// A sentence for calls whose effect the other fields do not explain.
    std::string note;
    /// More than one when this step stands for a run of like calls.
    std::size_t repeats = 1;

    std::vector<Type> types;
    std::vector<ArrayInfo> arrays;
    std::vector<Allocation> allocations;
    std::vector<Description> descriptions;
    std::vector<Write> writes;
    std::vector<BlockId> frees;
    std::optional<Transfer> transfer;

    std::optional<SourcePlace> place;
    /// What the program printed since the step before.
    std::string output;
    std::vector<Finding> findings;
    /// The same for standard error.
    std::string errorOutput{};
    std::optional<Launch> launch{};

    bool operator==(const Step&) const = default;
};

} // namespace strideview
