// Finds the matrix in a flat allocation: the W in an index such as row * W + column.

#include "core/runtime/pass/instrumenter.h"

#include <llvm/IR/Operator.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

constexpr int deepestIndex = 6;

Value* uncast(Value* value) {
    return isa<CastInst>(value) ? uncast(cast<CastInst>(value)->getOperand(0)) : value;
}

/// The name of the built-in variable, such as "threadIdx", that the value is a member of.
StringRef builtinOf(Value* value) {
    auto* load = dyn_cast<LoadInst>(uncast(value));
    return load != nullptr ? builtinNameOf(*baseOf(load->getPointerOperand())) : "";
}

/// Whether the value is made of constants, parameters and their members, and so is the same for
/// every thread and in every round of a loop.
bool isSize(Value* value, int depth = 0) {
    value = uncast(value);
    if (auto* load = dyn_cast<LoadInst>(value)) {
        return isa<Argument, AllocaInst>(baseOf(load->getPointerOperand()));
    }
    if (auto* operation = dyn_cast<BinaryOperator>(value);
        operation != nullptr && depth < deepestIndex) {
        return isSize(operation->getOperand(0), depth + 1) &&
               isSize(operation->getOperand(1), depth + 1);
    }
    return isa<ConstantInt, Argument>(value);
}

void findFactors(Value* index, int depth, SmallVectorImpl<Value*>& factors) {
    auto* operation = dyn_cast<BinaryOperator>(uncast(index));
    if (operation == nullptr || depth > deepestIndex) {
        return;
    }
    if (operation->getOpcode() == Instruction::Add || operation->getOpcode() == Instruction::Sub) {
        findFactors(operation->getOperand(0), depth + 1, factors);
        findFactors(operation->getOperand(1), depth + 1, factors);
    } else if (operation->getOpcode() == Instruction::Mul) {
        const unsigned side = isSize(operation->getOperand(1)) ? 1 : 0;
        Value* factor = operation->getOperand(side);
        const StringRef other = builtinOf(operation->getOperand(1 - side));
        // With a constant, blockIdx.x * 256 is a block's share of a vector, and 2 * i a pair.
        const auto* known = dyn_cast<ConstantInt>(factor);
        const bool noRow = other.ends_with("Dim") ||
                           (known != nullptr && (other == "blockIdx" || known->getSExtValue() < 3));
        if (isSize(factor) && !noRow) {
            factors.push_back(factor);
        }
    }
}

} // namespace

Value* rowLengthOf(IRBuilder<>& builder, Value* address) {
    SmallVector<Value*> factors;
    while (auto* step = dyn_cast<GEPOperator>(address)) {
        // Steps in bytes are pitches, unless the elements are bytes too.
        const bool inBytes =
            step->getSourceElementType()->isIntegerTy(8) && isa<GEPOperator>(*step->user_begin());
        if (step->getNumIndices() == 1 && !inBytes) {
            findFactors(step->getOperand(1), 0, factors);
        }
        address = step->getPointerOperand();
    }
    // Of z * rows * columns + y * columns + x, the shortest stride is the row.
    Value* shortest = nullptr;
    for (Value* factor : factors) {
        Value* wide = builder.CreateZExtOrTrunc(factor, builder.getInt64Ty());
        shortest = shortest == nullptr
                       ? wide
                       : builder.CreateBinaryIntrinsic(Intrinsic::umin, shortest, wide);
    }
    return shortest;
}

} // namespace strideview::runtime
