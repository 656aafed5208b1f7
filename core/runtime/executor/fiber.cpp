#include "core/runtime/executor/fiber.h"

#include <bit>
#include <sys/mman.h>

namespace strideview::runtime {

#if defined(__x86_64__)

Fiber Fiber::startingAt(Entry entry, Address stackTop) {
    // The entry finds a return address of null, which is where unwinding the stack ends.
    void** returnAddress = std::bit_cast<void**>(stackTop) - 1;
    *returnAddress = nullptr;
    return {static_cast<void*>(returnAddress), nullptr, reinterpret_cast<void*>(entry)};
}

#else

namespace {

namespace context = boost::context::detail;

struct Handover {
    Fiber* from;
    const Fiber* to;
    void* argument;
};

/// Boost tells only the resumed fiber where the suspended one goes on.
Handover arrive(context::transfer_t transfer) {
    const Handover handover = *static_cast<Handover*>(transfer.data);
    handover.from->stack = transfer.fctx;
    return handover;
}

void startFiber(context::transfer_t transfer) {
    const Handover handover = arrive(transfer);
    std::bit_cast<Fiber::Entry>(handover.to->instruction)(handover.argument);
}

} // namespace

Fiber Fiber::startingAt(Entry entry, Address stackTop) {
    return {context::make_fcontext(std::bit_cast<void*>(stackTop), FiberStacks::stackBytes / 2,
                                   startFiber),
            nullptr, std::bit_cast<void*>(entry)};
}

void switchFiber(Fiber& from, const Fiber& to, void* argument) {
    Handover handover{&from, &to, argument};
    arrive(context::jump_fcontext(to.stack, &handover));
}

#endif

Address FiberStacks::topOf(std::size_t stack) {
    const auto map = [](Address start, std::size_t bytes) {
        return mmap(std::bit_cast<void*>(start), bytes, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) != MAP_FAILED;
    };
    for (; m_mapped <= stack; ++m_mapped) {
        if ((m_mapped == 0 && !map(frames(), framesBytes)) ||
            !map(m_start + m_mapped * stackBytes + guardBytes, stackBytes - guardBytes)) {
            return 0;
        }
    }
    // The tops are staggered, or they would all compete for the same lines of the cache.
    return m_start + (stack + 1) * stackBytes - stack % 127 * 448;
}

} // namespace strideview::runtime
