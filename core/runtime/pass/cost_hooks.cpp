#include "core/runtime/pass/cost_hooks.h"

#include "core/runtime/costs/counted_access.h"
#include "core/runtime/pass/device_variables.h"
#include "core/runtime/pass/loop_rounds.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

constexpr std::uint64_t widestAccess = 16;
constexpr std::uint64_t mostPieces = 256;

bool callsDeviceCode(const Instruction& instruction) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    if (call == nullptr || call->isInlineAsm()) {
        return false;
    }
    const Function* callee = call->getCalledFunction();
    return callee == nullptr || !callee->isDeclaration();
}

} // namespace

void CostHooks::note(Instruction& checked, Value* address, Kind kind, std::uint64_t bytes,
                     Align alignment, std::uint64_t unusedBytes) {
    const DILocation* location = userLocation(checked);
    Constant* file = ConstantPointerNull::get(m_tools.pointerType);
    if (location != nullptr) {
        Constant*& known = m_files[location->getFilename()];
        if (known == nullptr) {
            known = m_tools.data(
                {ConstantDataArray::getString(checked.getContext(), location->getFilename())});
        }
        file = known;
    }
    const auto number = [&](std::uint64_t value) {
        return ConstantInt::get(Type::getInt32Ty(checked.getContext()), value);
    };
    const std::uint64_t widest = std::min(alignment.value(), widestAccess);
    for (std::uint64_t offset = 0, piece = 0; offset < std::min(bytes, mostPieces * widest);
         offset += piece) {
        piece = std::min(widest, llvm::bit_floor(bytes - offset));
        const std::uint64_t mask = maskTrailingOnes<std::uint64_t>(piece);
        if ((offset < 64 && (unusedBytes >> offset & mask) == mask) ||
            m_accesses.size() >> accessIndexBits != 0) {
            continue;
        }
        m_pieces.push_back({&checked, address, offset, m_accesses.size()});
        m_accesses.push_back(
            ConstantStruct::getAnon({file, number(location != nullptr ? location->getLine() : 0),
                                     number(location != nullptr ? location->getColumn() : 0),
                                     number(piece), number(static_cast<std::uint64_t>(kind))}));
    }
}

/// Makes the part of a key for a loop or a call, from that of the code around it.
Value* CostHooks::hashed(IRBuilder<>& builder, Value* outer) {
    Value* mixed = builder.CreateMul(builder.CreateXor(outer, ++m_hashes),
                                     builder.getInt64(0x9e37'79b9'7f4a'7c15));
    mixed = builder.CreateMul(builder.CreateXor(mixed, builder.CreateLShr(mixed, 32)),
                              builder.getInt64(0xd6e8'feb8'6659'fd93));
    return builder.CreateAnd(mixed, ~maskTrailingOnes<std::uint64_t>(accessIndexBits));
}

void CostHooks::instrument(Function& function, Instruction& context) {
    const auto calls =
        to_vector(make_pointer_range(make_filter_range(instructions(function), callsDeviceCode)));
    if (m_pieces.empty() && calls.empty()) {
        return;
    }
    IRBuilder<> start(context.getNextNode());
    start.SetCurrentDebugLocation({});
    Value* outermost = isKernel(function)
                           ? m_tools.word(0)
                           : static_cast<Value*>(m_tools.call(start, "__sv_inlined_call_key",
                                                              m_tools.wordType, {&context}));
    const LoopRounds rounds(function, outermost,
                            [this](IRBuilder<>& builder, const Loop&, Value* outer, Value* round) {
                                return builder.CreateAdd(hashed(builder, outer),
                                                         builder.CreateShl(round, accessIndexBits));
                            });
    for (Instruction* call : calls) {
        IRBuilder<> builder(call);
        m_tools.call(builder, "__sv_inlined_set_call_key", m_tools.voidType,
                     {&context, hashed(builder, rounds.of(*call->getParent()))});
    }
    for (const Piece& piece : reverse(m_pieces)) {
        IRBuilder<> builder(piece.checked->getNextNode());
        builder.SetCurrentDebugLocation(piece.checked->getDebugLoc());
        m_tools.call(
            builder, "__sv_inlined_log", m_tools.voidType,
            {&context, builder.CreateOr(rounds.of(*piece.checked->getParent()), piece.index),
             builder.CreateConstGEP1_64(builder.getInt8Ty(), piece.address, piece.offset)});
    }
    m_pieces.clear();
}

void CostHooks::finish() {
    if (!m_accesses.empty()) {
        // An entry of zeros ends the list.
        m_accesses.push_back(Constant::getNullValue(m_accesses.front()->getType()));
        m_tools.registerAtStart("__sv_add_counted_accesses", {m_tools.data(m_accesses)});
    }
}

} // namespace strideview::runtime
