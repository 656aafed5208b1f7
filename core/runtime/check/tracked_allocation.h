#pragma once

#include "core/runtime/check/data_type.h"
#include "core/runtime/check/host_use.h"
#include "core/runtime/check/shadow_bytes.h"

namespace strideview::runtime {

struct SizeExpression;

/// Which family of calls made an allocation, and so which may free it.
enum class Maker : std::uint8_t { Malloc, New, NewArray, Cuda, Kernel, Variable };

/// One Stamp for each four bytes, for the last read and the last write. Each array is made at a
/// kernel's first access of its kind.
struct RaceStamps {
    HostBytes reads{};
    HostBytes writes{};
};

/// The rows of an allocation as cudaMallocPitch or cudaMalloc3D made them. For any other allocation
/// they are all 0.
struct PitchedRows {
    std::size_t pitchBytes = 0;
    std::size_t widthBytes = 0;
    /// This is 0 unless it was allocated in slices.
    std::size_t perSlice = 0;
};

/// What is known or guessed about the data in an allocation.
struct HeldData {
    /// The allocation is an array of this type, or exactly one value of it if `single` is set.
    const DataType* type = nullptr;
    bool single = false;
    /// The numbers on the line that made it, if one of them may be its shape.
    std::shared_ptr<const std::vector<SizeExpression>> sizes{};
};

/// The lines that allocated and freed an allocation, and that last copied into it.
struct AllocationLines {
    Place made{};
    Place freed{};
    Place filled{};
};

/// The findings about an allocation that explain later symptoms, which are then not reported.
struct Blame {
    /// An error has been reported here, which explains its never-written bytes.
    bool byError = false;
    /// That error was in a call, and explains stray accesses as well.
    bool byCall = false;
    /// A copy into it looked too short. That suspicion explains accesses up to `intendedBytes`.
    ShadowByte shortCopy = neverWritten;
    std::size_t intendedBytes = 0;
    /// The same suspicion for the bytes that hold older values, and the size of that copy.
    ShadowByte staleAfterShortCopy = neverWritten;
    std::size_t shortCopyBytes = 0;
    /// The program copies it in chunks of this size, so a copy of this size is not too short.
    std::size_t chunkBytes = 0;
    /// A launch that used never-written values has written into it. See FindingLog::postpone().
    bool holdsSuspectResults = false;
    /// A graph frees it, so it is no leak.
    bool freedByGraph = false;
};

/// A launch, as far as later findings describe it.
struct PastLaunch {
    std::string kernel;
    Place place;
    /// The number of threads that the whole grid has along x, y and z.
    std::array<std::size_t, 3> threads{};
};

/// What kernels have left in an allocation.
struct KernelResults {
    /// The last launch that has written into it. It is null if a copy has done so since.
    std::shared_ptr<const PastLaunch> launch{};
    /// No copy and no later launch has read the allocation since then.
    bool unread = false;
};

/// The destructor that has freed an allocation, if one has.
struct Destruction {
    enum class Of : std::uint8_t { Nothing, Object, Copy, KernelArgument };

    Of of = Of::Nothing;
    std::string_view className{};
    /// The line at which the object ended.
    Place place{};
};

/// What the trace has been told about an allocation.
struct AllocationRecord {
    BlockId id = noBlock;
    bool described = false;
    /// A hash of the contents, for an allocation whose writes no hook sees.
    std::uint64_t hash = 0;
};

/// The offsets that have been written since an allocation's contents were last recorded. The end is
/// 0 if none have, and it is `tooLarge` for as long as the allocation is not in the trace. The
/// host's inlined checks widen its StoredRanges instead, which the recorder adds to these.
struct UnrecordedWrites {
    std::size_t begin = 0;
    std::size_t end = tooLarge;
};

/// The state of the search for an allocation's name.
struct AllocationNaming {
    /// The number of calls between main() and the variable that gave the name.
    std::size_t depth = 0;
    bool byVariable = false;
    std::size_t lastWalk = 0;
    /// The element at which a table last led to something new.
    std::size_t cursor = 0;
};

/// An allocation or a variable of a running program.
struct TrackedAllocation {
    Address address = 0;
    std::size_t bytes = 0;
    /// Where this process keeps the bytes. It is null for a real GPU's memory.
    std::byte* storage = nullptr;
    ShadowBytes shadow{};
    RaceStamps stamps{};
    UnrecordedWrites dirty{};
    HostUse host{};

    Side side = Side::Host;
    Storage kind = Storage::Allocated;
    Maker maker = Maker::Variable;
    bool live = true;
    /// The host's or a kernel's accesses within the allocation need no closer look.
    bool openToHost = false;
    bool openToKernel = false;
    /// It is a literal, which kernels only read.
    bool constant = false;
    /// It is a __constant__ variable.
    bool inConstantMemory = false;
    /// It is an extern __shared__ array.
    bool sizedByLaunch = false;
    /// It has been pinned by cudaHostRegister.
    bool registered = false;
    /// Hooks see the program's own loads and stores of it.
    bool watched = false;
    /// It is a CUDA array, whose address the program has only as a handle.
    bool cudaArray = false;
    /// How many unused bytes follow it.
    std::size_t padBytes = 0;
    /// For the host's stand-in of a __device__ variable, this is the variable itself.
    TrackedAllocation* symbol = nullptr;

    std::string name{};
    HeldData data{};
    PitchedRows rows{};
    AllocationLines lines{};
    Blame blame{};
    KernelResults results{};
    Destruction destruction{};
    AllocationRecord record{};
    AllocationNaming naming{};

    [[nodiscard]] bool holds(Address at, std::size_t count = 1) const {
        return at - address < bytes && count <= bytes - (at - address);
    }
    [[nodiscard]] std::int64_t offsetOf(Address at) const {
        return static_cast<std::int64_t>(at - address);
    }
    [[nodiscard]] bool hostMayTouch() const { return side != Side::Device; }
    [[nodiscard]] bool kernelMayTouch() const { return side != Side::Host || registered; }
    /// Whether it is a kernel's shared or local array.
    [[nodiscard]] bool lastsForOneBlock() const {
        return side == Side::Device && (kind == Storage::Shared || kind == Storage::Stack);
    }
    [[nodiscard]] bool padded() const { return rows.pitchBytes > rows.widthBytes; }
    /// Returns 1 if the type is not known.
    [[nodiscard]] std::size_t elementBytes() const {
        return data.type != nullptr ? elementOf(*data.type).bytes : 1;
    }

    /// Makes the shadow bytes, all saying `written`, if none are kept.
    void keepShadow();
    void setShadow(std::size_t offset, std::size_t count, ShadowByte value);
};

} // namespace strideview::runtime
