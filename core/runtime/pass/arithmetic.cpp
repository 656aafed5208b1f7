// Where C++ leaves a result undefined or open, kernels get the one that a GPU gives.

#include "core/runtime/pass/instrumenter.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// Division by zero gives all ones and leaves the dividend as the remainder. Nothing traps.
Value* harmlessDivision(IRBuilder<>& builder, BinaryOperator& division) {
    Value* dividend = division.getOperand(0);
    Value* divisor = division.getOperand(1);
    if (const auto* known = dyn_cast<ConstantInt>(divisor);
        known != nullptr && !known->isZero() && !known->isMinusOne()) {
        return nullptr;
    }
    Type* type = division.getType();
    const auto opcode = division.getOpcode();
    Value* byZero = builder.CreateIsNull(divisor);
    Value* unsafe = byZero;
    if (opcode == Instruction::SDiv || opcode == Instruction::SRem) {
        Value* least =
            ConstantInt::get(type, APInt::getSignedMinValue(type->getScalarSizeInBits()));
        unsafe = builder.CreateOr(
            byZero,
            builder.CreateAnd(builder.CreateICmpEQ(dividend, least),
                              builder.CreateICmpEQ(divisor, Constant::getAllOnesValue(type))));
    }
    Value* result = builder.CreateBinOp(
        opcode, dividend, builder.CreateSelect(unsafe, ConstantInt::get(type, 1), divisor));
    const bool divides = opcode == Instruction::SDiv || opcode == Instruction::UDiv;
    return builder.CreateSelect(byZero, divides ? Constant::getAllOnesValue(type) : dividend,
                                result);
}

/// A shift by the width or more moves every bit out.
Value* clampedShift(IRBuilder<>& builder, BinaryOperator& shift) {
    Type* type = shift.getType();
    Value* amount = shift.getOperand(1);
    Value* most = ConstantInt::get(type, type->getScalarSizeInBits() - 1);
    Value* wide = builder.CreateICmpUGT(amount, most);
    if (isa<Constant>(wide) && cast<Constant>(wide)->isNullValue()) {
        return nullptr;
    }
    Value* result = builder.CreateBinOp(shift.getOpcode(), shift.getOperand(0),
                                        builder.CreateSelect(wide, most, amount));
    return shift.getOpcode() == Instruction::AShr
               ? result
               : builder.CreateSelect(wide, Constant::getNullValue(type), result);
}

/// The GPU converts to at least 32 bits, saturating, and then drops the high ones. A NaN gives 0 if
/// both types have 32 bits, and otherwise only the highest bit.
Value* saturatingCast(IRBuilder<>& builder, Value* source, Type* type, bool isSigned) {
    Type* wide = type->getScalarSizeInBits() < 32 ? type->getWithNewBitWidth(32) : type;
    Value* result =
        builder.CreateIntrinsic(isSigned ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat,
                                {wide, source->getType()}, {source});
    const unsigned bits = wide->getScalarSizeInBits();
    if (bits > 32 || source->getType()->getScalarSizeInBits() > 32) {
        result = builder.CreateSelect(builder.CreateFCmpUNO(source, source),
                                      ConstantInt::get(wide, APInt::getSignMask(bits)), result);
    }
    return builder.CreateTrunc(result, type);
}

/// lrint and its kin saturate as a cast does.
Value* roundedToInteger(IRBuilder<>& builder, CallInst& call) {
    StringRef name = call.getCalledOperand()->getName();
    name.consume_front("llvm.");
    name = name.split('.').first;
    name.consume_back("f");
    const bool toEven = name == "lrint" || name == "llrint";
    if ((!toEven && name != "lround" && name != "llround") || call.arg_size() != 1 ||
        call.getCalledFunction() == nullptr || !call.getCalledFunction()->isDeclaration()) {
        return nullptr;
    }
    return saturatingCast(builder,
                          builder.CreateUnaryIntrinsic(toEven ? Intrinsic::rint : Intrinsic::round,
                                                       call.getArgOperand(0)),
                          call.getType(), true);
}

/// fmin and fmax take -0 to be less than 0.
Value* withSignedZeros(IRBuilder<>& builder, IntrinsicInst& choice) {
    Value* first = choice.getArgOperand(0);
    Value* second = choice.getArgOperand(1);
    Type* type = choice.getType();
    if (!type->isFloatTy() && !type->isDoubleTy()) {
        return nullptr;
    }
    // Equal numbers have the same bits, but for the sign of a zero.
    Type* bits = builder.getIntNTy(type->getScalarSizeInBits());
    Value* merged = builder.CreateBinOp(
        choice.getIntrinsicID() == Intrinsic::minnum ? Instruction::Or : Instruction::And,
        builder.CreateBitCast(first, bits), builder.CreateBitCast(second, bits));
    return builder.CreateSelect(
        builder.CreateFCmpOEQ(first, second), builder.CreateBitCast(merged, type),
        builder.CreateBinaryIntrinsic(choice.getIntrinsicID(), first, second));
}

/// The call of the hook that has given this store its place, if the store is an atomic's.
CallInst* atomicOf(const Value& instruction) {
    const auto* store = dyn_cast<StoreInst>(&instruction);
    auto* hook = store != nullptr
                     ? dyn_cast<CallInst>(baseOf(const_cast<Value*>(store->getPointerOperand())))
                     : nullptr;
    return hook != nullptr && is_contained({"__sv_atomic", "__sv_device_atomic"},
                                           hook->getCalledOperand()->getName())
               ? hook
               : nullptr;
}

/// a * b + c is rounded once. Of two products, the first is fused.
Value* fused(IRBuilder<>& builder, BinaryOperator& sum) {
    if ((!sum.getType()->isFloatTy() && !sum.getType()->isDoubleTy()) ||
        any_of(sum.users(), [&sum](const User* user) {
            // What an atomic adds has been rounded already.
            return atomicOf(*user) != nullptr && isa<LoadInst>(sum.getOperand(0)) &&
                   baseOf(cast<LoadInst>(sum.getOperand(0))->getPointerOperand()) ==
                       atomicOf(*user);
        })) {
        return nullptr;
    }
    for (const unsigned side : {0U, 1U}) {
        auto* product = dyn_cast<BinaryOperator>(sum.getOperand(side));
        if (product == nullptr || product->getOpcode() != Instruction::FMul) {
            continue;
        }
        Value* factor = product->getOperand(0);
        Value* addend = sum.getOperand(1 - side);
        if (sum.getOpcode() == Instruction::FSub) {
            Value*& negated = side == 0 ? addend : factor;
            negated = builder.CreateFNeg(negated);
        }
        return builder.CreateIntrinsic(Intrinsic::fma, {sum.getType()},
                                       {factor, product->getOperand(1), addend});
    }
    return nullptr;
}

Value* replacementOf(Instruction& instruction) {
    IRBuilder<> builder(&instruction);
    if (instruction.isIntDivRem()) {
        return harmlessDivision(builder, cast<BinaryOperator>(instruction));
    }
    if (instruction.isShift()) {
        return clampedShift(builder, cast<BinaryOperator>(instruction));
    }
    if (isa<FPToSIInst, FPToUIInst>(instruction)) {
        return saturatingCast(builder, instruction.getOperand(0), instruction.getType(),
                              isa<FPToSIInst>(instruction));
    }
    if (auto* call = dyn_cast<CallInst>(&instruction)) {
        const bool chooses =
            is_contained({Intrinsic::minnum, Intrinsic::maxnum}, call->getIntrinsicID());
        return chooses ? withSignedZeros(builder, cast<IntrinsicInst>(*call))
                       : roundedToInteger(builder, *call);
    }
    const bool sums = instruction.getOpcode() == Instruction::FAdd ||
                      instruction.getOpcode() == Instruction::FSub;
    return sums ? fused(builder, cast<BinaryOperator>(instruction)) : nullptr;
}

/// Whether a float is the result of arithmetic, or is handed on with whatever bits it has.
struct FloatSources {
    bool computed = false;
    bool copied = false;
    SmallPtrSet<const Value*, 8> seen{};

    void follow(const Value* value) {
        const auto* call = dyn_cast<CallInst>(value);
        if (!seen.insert(value).second) {
            return;
        }
        if (const auto* number = dyn_cast<ConstantFP>(value)) {
            copied = copied || number->isNaN();
        } else if (isa<PHINode, SelectInst, UnaryOperator>(value)) {
            for (const Value* operand : cast<User>(value)->operands()) {
                if (operand->getType()->isFloatTy()) {
                    follow(operand);
                }
            }
        } else if (call != nullptr) {
            // The user's own functions may do either.
            const StringRef name = call->getCalledOperand()->getName();
            computed = true;
            copied = copied || name.starts_with("_Z") || !isa<Function>(call->getCalledOperand()) ||
                     !cast<Function>(call->getCalledOperand())->isDeclaration() || name == "nanf" ||
                     name.contains("copysign");
        } else {
            (isa<BinaryOperator>(value) ? computed : copied) = true;
        }
    }
};

/// Whether this use of a float lets its bits be seen: in memory, in a cast of them, or in printf.
bool showsBits(const Use& use) {
    const auto& user = cast<Instruction>(*use.getUser());
    if (const auto* store = dyn_cast<StoreInst>(&user)) {
        // A single float stays in memory only if its address is taken.
        const auto* local =
            dyn_cast<AllocaInst>(baseOf(const_cast<Value*>(store->getPointerOperand())));
        return local != nullptr ? local->getAllocatedType()->isFloatTy()
                                : atomicOf(user) == nullptr;
    }
    return isa<FPExtInst>(user) && any_of(user.users(), [](const User* next) {
               const auto* call = dyn_cast<CallInst>(next);
               return call != nullptr && call->getFunctionType()->isVarArg();
           });
}

/// A GPU's arithmetic on floats gives only one NaN, which has no sign. Making each result so would
/// be slow, so it is done where the bits can be seen.
void useGpuNan(Use& use) {
    FloatSources sources;
    sources.follow(use.get());
    if (!sources.computed) {
        return;
    }
    constexpr std::uint32_t gpuNan = 0x7fff'ffff;
    constexpr std::uint32_t processorNan = 0xffc0'0000;
    IRBuilder<> builder(cast<Instruction>(use.getUser()));
    Value* bits = builder.CreateBitCast(use, builder.getInt32Ty());
    Value* differs = sources.copied ? builder.CreateICmpEQ(bits, builder.getInt32(processorNan))
                                    : builder.CreateFCmpUNO(use, use);
    use.set(builder.CreateBitCast(builder.CreateSelect(differs, builder.getInt32(gpuNan), bits),
                                  use->getType()));
}

} // namespace

void matchGpuAtomics(Instrumenter& tools, Function& function) {
    for (Instruction& instruction : instructions(function)) {
        const CallInst* hook = atomicOf(instruction);
        auto* sum = hook != nullptr ? dyn_cast<BinaryOperator>(instruction.getOperand(0)) : nullptr;
        const auto* old = sum != nullptr ? dyn_cast<LoadInst>(sum->getOperand(0)) : nullptr;
        if (old != nullptr && sum->getOpcode() == Instruction::FAdd &&
            sum->getType()->isFloatTy() &&
            baseOf(const_cast<Value*>(old->getPointerOperand())) == hook) {
            IRBuilder<> builder(&instruction);
            instruction.setOperand(
                0, tools.call(builder, "__sv_atomic_sum", sum->getType(),
                              {hook->getArgOperand(0), sum->getOperand(0), sum->getOperand(1)}));
        }
    }
}

void matchGpuArithmetic(Function& function) {
    for (Instruction& instruction : instructions(function)) {
        if (isa<StoreInst, FPExtInst>(instruction) &&
            instruction.getOperand(0)->getType()->isFloatTy() &&
            showsBits(instruction.getOperandUse(0))) {
            useGpuNan(instruction.getOperandUse(0));
        }
    }
    for (Instruction* instruction : to_vector(make_pointer_range(instructions(function)))) {
        if (Value* replacement = replacementOf(*instruction)) {
            instruction->replaceAllUsesWith(replacement);
            instruction->eraseFromParent();
        }
    }
}

} // namespace strideview::runtime
