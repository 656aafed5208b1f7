#pragma once

#include "core/device/observer.h"
#include "core/trace/launch.h"
#include "core/trace/region.h"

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
    /// For a shape that is a guess, what it rests on: "the host's indexing on line 28".
    std::string shapeSource{};
    /// The length of the rows in which host code indexes it or its copy, or 0 if that is not known.
    std::size_t hostColumns = 0;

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
    /// The related lines that are in other files than `place`.
    std::vector<SourcePlace> relatedElsewhere{};

    bool operator==(const Finding&) const = default;
};

/// The bytes of an allocation among which one line of host code has stored since the step before.
/// It has written the first and the last of them, but perhaps not all between.
struct HostStore {
    BlockId block{};
    std::size_t offset = 0;
    std::size_t bytes = 0;
    SourcePlace place;

    bool operator==(const HostStore&) const = default;
};

enum class ReplayKind : std::uint8_t { Block, Explanation };

/// The answer of a replay that was looked at before the trace was saved.
struct SavedReplay {
    ReplayKind kind = ReplayKind::Block;
    /// The step of the launch.
    std::size_t step = 0;
    /// The block's number in the grid, or the address of the cell that is explained.
    std::uint64_t subject = 0;
    /// The encoded answer.
    std::vector<ChunkId> chunks{};

    bool operator==(const SavedReplay&) const = default;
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
    std::vector<HostStore> hostStores{};
    /// Only a trace's last step has any.
    std::vector<SavedReplay> replays{};

    bool operator==(const Step&) const = default;
};

} // namespace strideview
