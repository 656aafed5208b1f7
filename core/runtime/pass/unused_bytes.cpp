// `Body b = bodies[j]` copies a whole struct, but a GPU loads only the members that are then used.
// Other threads may be writing the rest.

#include "core/runtime/pass/instrumenter.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

constexpr std::uint64_t all = ~std::uint64_t{0};
constexpr std::uint64_t maskBytes = 64;
constexpr int deepest = 8;

std::uint64_t firstBytes(std::uint64_t count) {
    return count >= maskBytes ? all : (std::uint64_t{1} << count) - 1;
}

std::uint64_t bytesRead(const Value& pointer, const DataLayout& layout, int depth);

std::uint64_t bytesReadByCall(const CallBase& call, const Use& use, const DataLayout& layout,
                              int depth) {
    if (const auto* copy = dyn_cast<MemIntrinsic>(&call);
        copy != nullptr && use.getOperandNo() == 0) {
        return 0;
    }
    if (const auto* copy = dyn_cast<MemTransferInst>(&call);
        copy != nullptr && isa<AllocaInst>(copy->getRawDest())) {
        return bytesRead(*copy->getRawDest(), layout, depth + 1);
    }
    const Function* callee = call.getCalledFunction();
    return callee != nullptr && !callee->isDeclaration() && use.getOperandNo() < callee->arg_size()
               ? bytesRead(*callee->getArg(use.getOperandNo()), layout, depth + 1)
               : all;
}

/// A bit for each byte from the pointer on that may be read through it.
std::uint64_t bytesRead(const Value& pointer, const DataLayout& layout, int depth) {
    std::uint64_t read = depth > deepest ? all : 0;
    for (const Use& use : pointer.uses()) {
        const User* user = use.getUser();
        APInt offset(64, 0);
        if (read == all) {
            break;
        }
        if (const auto* load = dyn_cast<LoadInst>(user)) {
            read |= firstBytes(layout.getTypeStoreSize(load->getType()).getFixedValue());
        } else if (const auto* member = dyn_cast<GEPOperator>(user);
                   member != nullptr && member->accumulateConstantOffset(layout, offset) &&
                   offset.isNonNegative()) {
            read |= offset.ult(maskBytes)
                        ? bytesRead(*member, layout, depth) << offset.getZExtValue()
                        : 0;
        } else if (const auto* call = dyn_cast<CallBase>(user)) {
            read |= bytesReadByCall(*call, use, layout, depth);
        } else if (!isa<StoreInst>(user) || use.getOperandNo() == 0) {
            read = all;
        }
    }
    return read;
}

} // namespace

std::uint64_t unusedBytesOf(const Value& local, const DataLayout& layout) {
    return isa<AllocaInst>(local) ? ~bytesRead(local, layout, 0) : 0;
}

} // namespace strideview::runtime
