#pragma once

#include "core/base/host_memory.h"
#include "core/runtime/check/data_type.h"

namespace strideview::runtime {

/// A line of the user's files. Equal names are the same pointer.
struct Place {
    const char* file = nullptr;
    std::uint32_t line = 0;

    auto operator<=>(const Place&) const = default;
};

/// What is known of one byte. Higher numbers name a suspicion (see Suspicions).
using ShadowByte = std::uint8_t;
inline constexpr ShadowByte neverWritten = 0;
inline constexpr ShadowByte written = 1;

/// Which family of calls made an allocation, and so which may free it.
enum class Maker : std::uint8_t { Malloc, New, NewArray, Cuda, Kernel, Variable };

/// What the trace has been told about an allocation.
struct AllocationRecord {
    BlockId id = noBlock;
    bool described = false;
    /// Of the contents, for an allocation whose writes no hook sees.
    std::uint64_t hash = 0;
};

/// The state of the search for an allocation's name.
struct AllocationNaming {
    /// Calls between main() and the variable that gave the name.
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
    /// Where this process keeps the bytes; null for a real GPU's.
    std::byte* storage = nullptr;
    /// An access within the allocation needs no closer look.
    bool openToHost = false;
    bool openToKernel = false;
    /// One for each byte. Without them, every byte is written.
    HostBytes shadow{};
    /// A race stamp for each four bytes, made at a kernel's first access of that kind.
    HostBytes readStamps{};
    HostBytes writeStamps{};
    /// What has changed since it was last recorded; the end is 0 if nothing has.
    std::size_t dirtyBegin = 0;
    std::size_t dirtyEnd = tooLarge;

    /// Zero unless it was allocated pitched.
    std::size_t pitchBytes = 0;
    std::size_t widthBytes = 0;
    /// Zero unless it was allocated in slices.
    std::size_t rowsPerSlice = 0;

    Side side = Side::Host;
    Storage kind = Storage::Allocated;
    Maker maker = Maker::Variable;
    bool live = true;
    /// Kernels only read it.
    bool constant = false;
    /// An extern __shared__ array.
    bool sizedByLaunch = false;
    /// By cudaHostRegister.
    bool registered = false;
    /// Hooks see the program's own loads and stores.
    bool watched = false;
    /// The unused bytes that follow a variable.
    std::size_t padBytes = 0;
    /// For the host's stand-in of a __device__ variable, the variable itself.
    TrackedAllocation* symbol = nullptr;
    /// The allocation on the other side that it was last copied to or from as a whole.
    Address twin = 0;

    std::string name{};
    /// It is an array of these, or exactly one if `single`.
    const DataType* type = nullptr;
    bool single = false;
    /// The length of a row that kernels or copies imply; zero if none does.
    std::size_t columns = 0;
    Place madeAt{};
    Place freedAt{};
    /// The last copy into it.
    Place filledAt{};

    /// An error has been reported here, which explains its never-written bytes.
    bool blamed = false;
    /// That error was in a call, and explains stray accesses as well.
    bool blamedAtCall = false;
    /// A copy into it looked too short; the suspicion explains accesses up to `intendedBytes`.
    ShadowByte shortCopy = neverWritten;
    std::size_t intendedBytes = 0;

    /// How far dropShadowIfWritten() has found the bytes written.
    std::size_t writtenPrefix = 0;

    AllocationRecord record{};
    AllocationNaming naming{};

    [[nodiscard]] bool holds(Address at, std::size_t count = 1) const {
        return at - address < bytes && count <= bytes - (at - address);
    }
    [[nodiscard]] std::int64_t offsetOf(Address at) const {
        return static_cast<std::int64_t>(at - address);
    }
    [[nodiscard]] ShadowByte* shadowAt(std::size_t offset) const {
        return reinterpret_cast<ShadowByte*>(shadow.get()) + offset;
    }
    [[nodiscard]] bool hostMayTouch() const { return side != Side::Device; }
    [[nodiscard]] bool kernelMayTouch() const { return side != Side::Host || registered; }
    /// Whether it is a kernel's shared or local array.
    [[nodiscard]] bool lastsForOneBlock() const {
        return side == Side::Device && (kind == Storage::Shared || kind == Storage::Stack);
    }
    [[nodiscard]] bool padded() const { return pitchBytes > widthBytes; }
    /// 1 if the type is not known.
    [[nodiscard]] std::size_t elementBytes() const { return type ? elementOf(*type).bytes : 1; }

    /// Makes the shadow if there are none.
    void keepShadow();
    void setShadow(std::size_t offset, std::size_t count, ShadowByte value);
    /// Frees the shadow bytes of a large allocation once all of them say `written`, which halves
    /// the cache misses of loads. However often it is called, it reads each of them at most twice.
    void dropShadowIfWritten();
};

/// Zeroed memory for shadow and stamps. Throws std::bad_alloc.
HostBytes allocateShadow(std::size_t bytes);
/// The same, but it returns null if there is no memory.
HostBytes tryAllocateShadow(std::size_t bytes);

} // namespace strideview::runtime
