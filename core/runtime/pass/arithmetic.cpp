// Where C++ leaves a result undefined or open, kernels get the one that a GPU gives.

#include "core/runtime/pass/instrumenter.h"

#include <llvm/IR/InstIterator.h>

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

/// The GPU converts to at least 32 bits, saturating, and then drops the high ones.
Value* saturatingCast(IRBuilder<>& builder, Instruction& cast) {
    Type* wide = cast.getType()->getScalarSizeInBits() < 32 ? cast.getType()->getWithNewBitWidth(32)
                                                            : cast.getType();
    Value* source = cast.getOperand(0);
    return builder.CreateTrunc(builder.CreateIntrinsic(isa<FPToSIInst>(cast)
                                                           ? Intrinsic::fptosi_sat
                                                           : Intrinsic::fptoui_sat,
                                                       {wide, source->getType()}, {source}),
                               cast.getType());
}

/// a * b + c is rounded once. Of two products, the first is fused.
Value* fused(IRBuilder<>& builder, BinaryOperator& sum) {
    if (!sum.getType()->isFloatTy() && !sum.getType()->isDoubleTy()) {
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
        return saturatingCast(builder, instruction);
    }
    const bool sums = instruction.getOpcode() == Instruction::FAdd ||
                      instruction.getOpcode() == Instruction::FSub;
    return sums ? fused(builder, cast<BinaryOperator>(instruction)) : nullptr;
}

} // namespace

void matchGpuArithmetic(Function& function) {
    for (Instruction* instruction : to_vector(make_pointer_range(instructions(function)))) {
        if (Value* replacement = replacementOf(*instruction)) {
            instruction->replaceAllUsesWith(replacement);
            instruction->eraseFromParent();
        }
    }
}

} // namespace strideview::runtime
