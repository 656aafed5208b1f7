#pragma once

#include "core/runtime/hooks.h"
#include "core/trace/ids.h"

#include <cstddef>

#if !defined(__x86_64__)
#include <boost/context/detail/fcontext.hpp>
#endif

// A thread that waits inside a device function keeps a stack of its own, as a fiber, so each such
// wait costs a switch of stacks. Boost.Context's switch also saves the floating-point modes and
// upsets the prediction of returns, so x86-64 has a shorter one.

namespace strideview::runtime {

/// Where a suspended fiber goes on.
struct Fiber {
    using Entry = void (*)(void* argument);

    /// This is null if there is no fiber.
    void* stack = nullptr;
    void* frame = nullptr;
    void* instruction = nullptr;

    /// A fiber that will call `entry`, which must never return. `stackTop` is a multiple of 16.
    static Fiber startingAt(Entry entry, Address stackTop);
};

#if defined(__x86_64__)

/// Suspends the running fiber into `from`, and resumes another. A new one is given `argument`.
[[gnu::always_inline]] inline void switchFiber(Fiber& from, const Fiber& to, void* argument) {
    Fiber* saved = &from;
    const Fiber* resumed = &to;
    // Every register is named as changed, so the compiler saves those that it still needs.
    asm volatile("lea 1f(%%rip), %%rax\n"
                 "mov %%rsp, 0(%%rsi)\n"
                 "mov %%rbp, 8(%%rsi)\n"
                 "mov %%rax, 16(%%rsi)\n"
                 "mov 0(%%rdx), %%rsp\n"
                 "mov 8(%%rdx), %%rbp\n"
                 "jmp *16(%%rdx)\n"
                 "1:"
                 : "+D"(argument), "+S"(saved), "+d"(resumed)
                 :
                 : "rax", "rbx", "rcx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15",
                   "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9",
                   "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "memory", "cc");
}

#else

void switchFiber(Fiber& from, const Fiber& to, void* argument);

#endif

/// The stacks for the threads of one block, at addresses that are the same in every run. They are
/// mapped when they are first needed, and stay mapped.
class FiberStacks {
public:
    static constexpr std::size_t mostStacks = 1024;
    /// A GPU gives a thread up to 512 KiB, wording a finding needs 192 KiB for libdw, and a very
    /// long function, which is not optimised, has a large frame.
    static constexpr std::size_t stackBytes = std::size_t{1280} << 10;
    static constexpr std::size_t framesBytes = mostStacks * mostFrameBytes;
    /// The stacks come first, and then the frames of resumable kernels.
    static constexpr std::size_t regionBytes = mostStacks * stackBytes + framesBytes;

    /// Executors that run at the same time need different regions.
    explicit FiberStacks(std::size_t region) : m_start(firstRegion + region * regionBytes) {}

    [[nodiscard]] Address start() const { return m_start; }
    [[nodiscard]] bool contains(Address address) const { return address - m_start < regionBytes; }
    /// It is mapped along with the first stack.
    [[nodiscard]] Address frames() const { return m_start + mostStacks * stackBytes; }
    /// How many bytes are left below an address in one of the stacks.
    [[nodiscard]] std::size_t roomBelow(Address address) const {
        return (address - m_start) % stackBytes - guardBytes;
    }
    /// Returns 0 if the system has no memory for the stack.
    Address topOf(std::size_t stack);

private:
    static constexpr Address firstRegion = Address{8} << 40;
    static constexpr std::size_t guardBytes = std::size_t{64} << 10;

    Address m_start;
    std::size_t m_mapped = 0;
};

} // namespace strideview::runtime
