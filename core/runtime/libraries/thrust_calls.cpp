// The simulator's half of Thrust's device system. The other half is in include/strideview.

#include "core/base/text.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/libraries/include/strideview/thrust_api.h"
#include "core/runtime/libraries/library_call.h"

#include <cstring>

namespace strideview::runtime {
namespace {

/// What a Thrust call sets aside while it runs.
struct ProgramHeap {
    std::size_t limitBytes = 0;
    bool used = false;
};

ProgramHeap programHeap;

/// The result is read after the session's lock has been released, so each host thread has its own.
/// The kernel that returns it has one block, which runs on the thread that launches it.
std::vector<std::max_align_t>& thrustResult() {
    thread_local auto& result = *new std::vector<std::max_align_t>;
    return result;
}

void enterThrust(const char* function) {
    Machine& device = machine();
    device.session.mutex.lock();
    device.session.enclosingCall = {function, {}};
    // Thrust's temporary arrays come from the kernels' heap here, but not on a GPU.
    programHeap = {std::exchange(device.settings.limits[cudaLimitMallocHeapSize], tooLarge),
                   device.settings.heapUsed};
}

/// Returns a number that has the same place in the order of unsigned numbers as the key in its own.
std::uint64_t rankOf(const std::byte* key, const __cudaThrustSorting& sorting) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, key, sorting.keyBytes);
    bits <<= 64 - 8 * sorting.keyBytes;
    constexpr std::uint64_t sign = std::uint64_t{1} << 63;
    // The two zeros of a floating-point type are equal.
    const std::uint64_t rank = sorting.kind == 'u'   ? bits
                               : sorting.kind == 'i' ? bits ^ sign
                               : bits > sign         ? ~bits
                                                     : bits | sign;
    return sorting.descending ? ~rank : rank;
}

struct RankedKey {
    std::uint64_t rank;
    std::size_t index;
};

/// A radix sort, which is stable, on the bytes that the keys have.
std::vector<RankedKey> sortedKeys(const std::byte* keys, const __cudaThrustSorting& sorting) {
    std::vector<RankedKey> order(sorting.count);
    for (std::size_t index = 0; index < order.size(); ++index) {
        order[index] = {rankOf(keys + index * sorting.keyBytes, sorting), index};
    }
    std::vector<RankedKey> next(order.size());
    for (std::size_t shift = 64 - 8 * sorting.keyBytes; shift < 64; shift += 8) {
        std::array<std::size_t, 257> starts{};
        for (const RankedKey& key : order) {
            ++starts[(key.rank >> shift & 0xff) + 1];
        }
        for (std::size_t digit = 1; digit < starts.size(); ++digit) {
            starts[digit] += starts[digit - 1];
        }
        for (const RankedKey& key : order) {
            next[starts[key.rank >> shift & 0xff]++] = key;
        }
        order.swap(next);
    }
    return order;
}

void permute(std::byte* elements, std::size_t elementBytes, const std::vector<RankedKey>& order) {
    const std::vector<std::byte> old(elements, elements + order.size() * elementBytes);
    for (const RankedKey& key : order) {
        std::memcpy(elements, &old[key.index * elementBytes], elementBytes);
        elements += elementBytes;
    }
}

LibraryOperand rangeOf(const char* name, const void* first, LibraryOperand::Use use,
                       std::size_t count, std::size_t elementBytes) {
    return {name, first, use, elementBytes, count, {}, counted(count, "element")};
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

void __cudaThrustBegin(const char* function, const void* const* pointers, size_t count) {
    enterThrust(function);
    Session& session = machine().session;
    std::vector<Address>& passed = session.enclosingCall->pointers;
    const TrackedAllocation* previous = nullptr;
    for (const void* pointer : std::span(pointers, count)) {
        // The end of a range is left out.
        const Address address = addressOf(pointer);
        if (pointer != nullptr &&
            (previous == nullptr || address - previous->address > previous->bytes ||
             address <= passed.back())) {
            passed.push_back(address);
            previous = session.memory.liveAt(address);
        }
    }
}

void __cudaThrustAllocates(const char* function, size_t bytes) {
    enterThrust(function);
    machine().session.enclosingCall->bytes = bytes;
}

cudaError_t __cudaThrustEnd(cudaStream_t stream, bool waits) {
    Machine& device = machine();
    device.settings.limits[cudaLimitMallocHeapSize] = programHeap.limitBytes;
    device.settings.heapUsed = programHeap.used;
    device.session.enclosingCall.reset();
    device.session.mutex.unlock();
    return waits ? cudaStreamSynchronize(stream) : cudaSuccess;
}

void __sv_thrust_return(const void* value, size_t bytes) {
    thrustResult().resize(divideRoundingUp(bytes, sizeof(std::max_align_t)));
    std::memcpy(thrustResult().data(), value, bytes);
}

const void* __cudaThrustResult() {
    return thrustResult().data();
}

cudaError_t __cudaThrustCopy(const char* function, void* to, const void* from, size_t count,
                             size_t elementBytes, cudaStream_t stream) {
    cudaError_t status = cudaSuccess;
    LibraryCall::run(function, [&](LibraryCall& call) {
        call.pointer(from);
        call.number("count", static_cast<long long>(count));
        call.pointer(to);
        status = call.copy(
            rangeOf("the destination", to, LibraryOperand::Use::Write, count, elementBytes),
            rangeOf("the source", from, LibraryOperand::Use::Read, count, elementBytes),
            cudaMemcpyDefault, stream);
    });
    return status == cudaSuccess ? cudaStreamSynchronize(stream) : status;
}

cudaError_t __cudaThrustSort(__cudaThrustSorting sorting, cudaStream_t stream, bool waits) {
    const int status = LibraryCall::run(sorting.function, [&](LibraryCall& call) {
        call.pointer(sorting.keys);
        call.number("count", static_cast<long long>(sorting.count));
        if (sorting.valueBytes != 0) {
            call.pointer(sorting.values);
        }
        call.queueIn(stream, {cudaErrorInvalidResourceHandle, "an error, which Thrust throws"});
        LibraryOperand values =
            rangeOf("the range of values", sorting.values, LibraryOperand::Use::Update,
                    sorting.count, sorting.valueBytes);
        values.partly = true; // a struct's padding is never written
        std::byte* keys =
            call.onDevice(rangeOf("the range of keys", sorting.keys, LibraryOperand::Use::Update,
                                  sorting.count, sorting.keyBytes));
        std::byte* moved = call.onDevice(values);
        const std::vector<RankedKey> order = sortedKeys(keys, sorting);
        call.describe(sorting.descending ? "The keys are sorted, the largest first."
                                         : "The keys are sorted, the smallest first.");
        permute(keys, sorting.keyBytes, order);
        if (moved != nullptr) {
            permute(moved, sorting.valueBytes, order);
        }
    });
    const cudaError_t waited = waits ? cudaStreamSynchronize(stream) : cudaSuccess;
    return waited != cudaSuccess ? waited : static_cast<cudaError_t>(status);
}
}
