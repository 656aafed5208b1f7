#include "core/runtime/recorder/session.h"

#include "core/base/text.h"
#include "core/runtime/recorder/endings.h"

#include <bit>
#include <pthread.h>

namespace strideview::runtime {
namespace {

// This makes the session as the library is loaded, which happens on the main thread and before the
// program's own static constructors run.
[[maybe_unused]] const Session& loaded = Session::current();

} // namespace

Session& Session::current() {
    static Session& session = *new Session(readSetup());
    return session;
}

Session::Session(channel::Setup given)
    : setup(std::move(given)),
      sources(setup.header.sources),
      debug(sources),
      scope(memory),
      namer(memory, scope),
      steps(setup, memory, backend),
      findings(steps) {
    pthread_attr_t attributes;
    void* bottom = nullptr;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &bottom, &stackBytes);
    pthread_attr_destroy(&attributes);
    stackTop = std::bit_cast<Address>(bottom) + stackBytes;
    if (setup.liveOutput) {
        bufferAsOnTerminal();
    }
    catchEndings();
}

void Session::claim(std::size_t bytes) {
    allocatedBytes = saturatingAdd(allocatedBytes, bytes);
    if (allocatedBytes > setup.memoryBytes) {
        endAtLimit("an allocation of " + byteSize(bytes) + " passes the memory limit of " +
                   byteSize(setup.memoryBytes));
    }
}

} // namespace strideview::runtime
