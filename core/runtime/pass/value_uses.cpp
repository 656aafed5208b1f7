// Questions about what becomes of a value: whether it is looked at, replaced unread, or widened.

#include "core/runtime/pass/device_rules.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Operator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// What each instruction of a function does to the bytes of one of its struct variables.
class MemberUses {
public:
    struct Effect {
        BitVector read;
        BitVector replaced;
    };

    /// `origin` is the array that the variable is copied from.
    MemberUses(unsigned bytes, const Value* origin, const DataLayout& layout)
        : m_bytes(bytes), m_origin(origin), m_layout(layout) {}

    /// Returns false if the pointer is used in a way that cannot be followed. Within a function
    /// that it is passed to, `call` is that call.
    bool follow(Value& pointer, std::uint64_t offset, Instruction* call, int depth) {
        constexpr int mostCalls = 4;
        return depth <= mostCalls && all_of(pointer.uses(), [&](Use& use) {
                   return followUse(use, offset, call, depth);
               });
    }

    /// Whether any byte that the variable has just after this instruction may be read.
    [[nodiscard]] bool readAfter(Instruction& start) const {
        DenseMap<const BasicBlock*, BitVector> seen;
        std::vector<std::pair<Instruction*, BitVector>> waiting{
            {start.getNextNode(), BitVector(m_bytes, true)}};
        while (!waiting.empty()) {
            auto [first, left] = std::move(waiting.back());
            waiting.pop_back();
            for (Instruction* at = first; at != nullptr; at = at->getNextNode()) {
                if (const auto effect = m_effects.find(at); effect != m_effects.end()) {
                    if (left.anyCommon(effect->second.read)) {
                        return true;
                    }
                    left.reset(effect->second.replaced);
                }
            }
            for (BasicBlock* next : successors(first->getParent())) {
                if (BitVector& known = seen.try_emplace(next, m_bytes).first->second;
                    left.test(known)) {
                    known |= left;
                    waiting.emplace_back(&next->front(), left);
                }
            }
        }
        return false;
    }

private:
    bool note(Instruction& at, bool replaces, std::uint64_t offset, std::uint64_t bytes) {
        Effect& effect = m_effects.try_emplace(&at, Effect{BitVector(m_bytes), BitVector(m_bytes)})
                             .first->second;
        const auto within = [this](std::uint64_t byte) {
            return static_cast<unsigned>(std::min<std::uint64_t>(byte, m_bytes));
        };
        (replaces ? effect.replaced : effect.read).set(within(offset), within(offset + bytes));
        return true;
    }

    bool followUse(Use& use, std::uint64_t offset, Instruction* call, int depth) {
        auto* user = cast<Instruction>(use.getUser());
        Instruction& at = call != nullptr ? *call : *user;
        if (isa<LoadInst>(user) || (isa<StoreInst>(user) && use.getOperandNo() == 1)) {
            return note(at, isa<StoreInst>(user), offset,
                        m_layout.getTypeStoreSize(getLoadStoreType(user)).getFixedValue());
        }
        if (auto* member = dyn_cast<GEPOperator>(user)) {
            APInt distance(64, 0);
            return member->accumulateConstantOffset(m_layout, distance) &&
                   distance.isNonNegative() &&
                   follow(*member, offset + distance.getZExtValue(), call, depth);
        }
        if (const std::optional<BulkCall> bulk = asBulkCall(*user)) {
            const auto* length = dyn_cast<ConstantInt>(bulk->length);
            const bool replaces = use.getOperandNo() == 0;
            return (!replaces && baseOf(bulk->to) == m_origin) ||
                   (length != nullptr && note(at, replaces, offset, length->getZExtValue()));
        }
        auto* inner = dyn_cast<CallBase>(user);
        Function* callee = inner != nullptr ? inner->getCalledFunction() : nullptr;
        return callee != nullptr && !callee->isDeclaration() &&
               use.getOperandNo() < callee->arg_size() &&
               follow(*callee->getArg(use.getOperandNo()), offset, &at, depth + 1);
    }

    unsigned m_bytes;
    const Value* m_origin;
    const DataLayout& m_layout;
    DenseMap<const Instruction*, Effect> m_effects;
};

bool isWidened(const Instruction& value, int depth) {
    constexpr int mostSteps = 3;
    return depth <= mostSteps && any_of(value.users(), [depth](const User* user) {
               const auto& next = cast<Instruction>(*user);
               switch (next.getOpcode()) {
               case Instruction::Add:
               case Instruction::Sub:
               case Instruction::Mul:
                   return isWidened(next, depth + 1);
               case Instruction::SExt:
                   // Nearly every index is widened on its way into an address, and watching all of
                   // those would slow every kernel down.
                   return !all_of(next.users(), IsaPred<GetElementPtrInst>);
               default:
                   return next.getOpcode() == Instruction::SDiv ||
                          next.getOpcode() == Instruction::SRem;
               }
           });
}

} // namespace

bool decidesAnything(const Instruction& read, const Value* base) {
    SmallPtrSet<const User*, 16> seen;
    SmallVector<const User*> waiting(read.users());
    while (!waiting.empty()) {
        const auto* user = cast<Instruction>(waiting.pop_back_val());
        const DILocation* location = user->getDebugLoc().get();
        const bool usersOwn = location != nullptr && isUserFile(location->getFilename());
        const auto* store = dyn_cast<StoreInst>(user);
        if (isa<ReturnInst>(user) ||
            (usersOwn &&
             (store != nullptr
                  ? baseOf(const_cast<Value*>(store->getPointerOperand())) != base
                  : user->isTerminator() || isa<CmpInst, CallBase, GetElementPtrInst>(user))) ||
            (!usersOwn && store != nullptr && isa<AllocaInst>(store->getPointerOperand()))) {
            return true;
        }
        if (seen.insert(user).second) {
            append_range(waiting, user->users());
        }
    }
    return false;
}

bool leavesOldValuesUnused(Instruction& copy, const BulkCall& bulk) {
    constexpr std::uint64_t mostBytes = 1024;
    const auto* length = dyn_cast<ConstantInt>(bulk.length);
    if (!isa<AllocaInst>(bulk.to) || length == nullptr || length->getZExtValue() > mostBytes) {
        return false;
    }
    MemberUses uses(static_cast<unsigned>(length->getZExtValue()), baseOf(bulk.from),
                    copy.getModule()->getDataLayout());
    return uses.follow(*bulk.to, 0, nullptr, 0) && !uses.readAfter(copy);
}

SmallVector<Instruction*> widenedProducts(Function& function) {
    SmallVector<Instruction*> products;
    for (Instruction& instruction : instructions(function)) {
        if (instruction.getOpcode() == Instruction::Mul && instruction.getType()->isIntegerTy(32) &&
            instruction.hasNoSignedWrap() && userLocation(instruction) != nullptr &&
            isWidened(instruction, 0)) {
            products.push_back(&instruction);
        }
    }
    return products;
}

void watchOverflow(Instrumenter& tools, Instruction& product) {
    IRBuilder<> builder(&product);
    Value* overflows = builder.CreateExtractValue(
        builder.CreateBinaryIntrinsic(Intrinsic::smul_with_overflow, product.getOperand(0),
                                      product.getOperand(1)),
        1);
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(
        overflows, &product, false, MDBuilder(product.getContext()).createUnlikelyBranchWeights()));
    tools.call(builder, "__sv_overflowed", tools.voidType, {tools.site(product)});
}

} // namespace strideview::runtime
