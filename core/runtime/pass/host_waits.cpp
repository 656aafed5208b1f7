// What the rules about missing waits need to know of host code: which queries are made in vain,
// where a clock is read, and whether a callback could tell the host that it has run.

#include "core/runtime/pass/instrumenter.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

bool readsClock(StringRef name) {
    return is_contained({"clock", "clock_gettime", "gettimeofday", "timespec_get"}, name) ||
           (name.starts_with("_ZNSt6chrono") && name.ends_with("clock3nowEv"));
}

/// Whether a thread can wait for another in this function of a library.
bool canWait(StringRef name) {
    return is_contained({"read", "poll", "select", "syscall"}, name) ||
           any_of(std::array{"pthread_", "sem_", "condition_variable", "futex", "sleep", "yield",
                             "__kmpc_"},
                  [name](const char* part) { return name.contains(part); });
}

} // namespace

void watchHostWaits(Instrumenter& tools) {
    bool canBeSignalled = false;
    for (Function& function : tools.module) {
        canBeSignalled = canBeSignalled || (function.isDeclaration() && !function.use_empty() &&
                                            canWait(function.getName()));
        for (Instruction& instruction : instructions(function)) {
            canBeSignalled = canBeSignalled || instruction.isAtomic() || instruction.isVolatile();
            auto* call = dyn_cast<CallBase>(&instruction);
            if (call == nullptr || userLocation(instruction) == nullptr) {
                continue;
            }
            const StringRef callee = call->getCalledOperand()->getName();
            if ((callee == "cudaStreamQuery" || callee == "cudaEventQuery") && call->use_empty()) {
                call->setCalledFunction(
                    tools.module.getOrInsertFunction("__sv_unread_query", call->getFunctionType()));
            } else if (IRBuilder<> builder(call); readsClock(callee)) {
                tools.call(builder, "__sv_host_clock", tools.voidType, {tools.site(*call)});
            }
        }
    }
    if (canBeSignalled) {
        tools.registerAtStart("__sv_host_can_be_signalled",
                              {ConstantPointerNull::get(tools.pointerType)});
    }
}

} // namespace strideview::runtime
