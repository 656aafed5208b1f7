// The wrappers that catch a program reading or writing a file straight from device memory. A system
// call refuses such a pointer with an error and no signal, so the crash handler would not see the
// mistake.

#include "core/runtime/recorder/call.h"
#include "core/runtime/recorder/endings.h"

#include <istream>
#include <unistd.h>

namespace strideview::runtime {
namespace {

void requireHostMemory(const void* buffer, std::size_t bytes, bool writes) {
    Session& session = Session::current();
    if (!session.onMainStack(addressOf(&bytes))) {
        return;
    }
    const std::scoped_lock lock(session.mutex);
    TrackedAllocation* allocation = session.memory.holding(addressOf(buffer));
    if (allocation != nullptr && !allocation->hostMayTouch() && bytes > 0) {
        crashOnAccess(
            {"A library call on the host", false, writes, addressOf(buffer), bytes, allocation});
    }
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

std::size_t __wrap_fread(void* buffer, std::size_t size, std::size_t count, std::FILE* file) {
    requireHostMemory(buffer, size * count, true);
    return std::fread(buffer, size, count, file);
}

std::size_t __wrap_fwrite(const void* buffer, std::size_t size, std::size_t count,
                          std::FILE* file) {
    requireHostMemory(buffer, size * count, false);
    return std::fwrite(buffer, size, count, file);
}

ssize_t __wrap_read(int file, void* buffer, std::size_t bytes) {
    requireHostMemory(buffer, bytes, true);
    return read(file, buffer, bytes);
}

ssize_t __wrap_write(int file, const void* buffer, std::size_t bytes) {
    requireHostMemory(buffer, bytes, false);
    return write(file, buffer, bytes);
}

// These are the mangled names of std::istream::read and std::ostream::write.
void* __wrap__ZNSi4readEPcl(std::istream* stream, char* buffer, std::streamsize bytes) {
    requireHostMemory(buffer, static_cast<std::size_t>(bytes), true);
    return &stream->read(buffer, bytes);
}

void* __wrap__ZNSo5writeEPKcl(std::ostream* stream, const char* buffer, std::streamsize bytes) {
    requireHostMemory(buffer, static_cast<std::size_t>(bytes), false);
    return &stream->write(buffer, bytes);
}
}
