// The calls by which Thrust's device system reaches the simulator. The compiler pass takes a name
// that starts with __cuda for the runtime's, whose reads and writes are known.
#pragma once
// NOLINTBEGIN(readability-identifier-naming,performance-enum-size)

extern "C" {

/// Until __cudaThrustEnd(), steps are listed as this function. `pointers` are those of its
/// arguments that are plain device pointers, or null for the others.
void __cudaThrustBegin(const char* function, const void* const* pointers, size_t count);
/// An allocation of this size follows, and is listed as this function until __cudaThrustEnd().
void __cudaThrustAllocates(const char* function, size_t bytes);
/// If `waits` is set, waits for the stream without making a step of that.
cudaError_t __cudaThrustEnd(cudaStream_t stream, bool waits);
/// Returns the bytes that the latest kernel has given to __sv_thrust_return().
const void* __cudaThrustResult();

cudaError_t __cudaThrustCopy(const char* function, void* to, const void* from, size_t count,
                             size_t elementBytes, cudaStream_t stream);

/// A stable sort of numbers. `kind` is 'i', 'u' or 'f', and `valueBytes` is 0 if there are no
/// values.
struct __cudaThrustSorting {
    const char* function;
    void* keys;
    size_t count;
    char kind;
    size_t keyBytes;
    bool descending;
    void* values;
    size_t valueBytes;
};
cudaError_t __cudaThrustSort(__cudaThrustSorting sorting, cudaStream_t stream, bool waits);
}
// NOLINTEND(readability-identifier-naming,performance-enum-size)
