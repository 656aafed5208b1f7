#include "core/runtime/pass/print_positions.h"

#include "core/runtime/pass/device_variables.h"
#include "core/runtime/pass/loop_rounds.h"

#include <llvm/IR/InstIterator.h>

namespace strideview::runtime {

using namespace llvm;

PrintPositions::PrintPositions(Instrumenter& tools) : m_tools(tools) {
    const Function* print = tools.module.getFunction("__sv_device_printf");
    for (bool grown = print != nullptr && m_printing.insert(print).second; grown;) {
        grown = false;
        for (const Function& function : tools.module) {
            if (!m_printing.contains(&function) &&
                any_of(instructions(function),
                       [this](const Instruction& instruction) { return prints(instruction); })) {
                m_printing.insert(&function);
                m_pointersPrint = m_pointersPrint || function.hasAddressTaken();
                grown = true;
            }
        }
    }
}

bool PrintPositions::prints(const Instruction& instruction) const {
    const auto* call = dyn_cast<CallInst>(&instruction);
    return call != nullptr &&
           (call->isIndirectCall()
                ? m_pointersPrint
                : m_printing.contains(call->getCalledOperand()->stripPointerCastsAndAliases()));
}

void PrintPositions::instrument(Function& function, Instruction& context) {
    if (!m_printing.contains(&function)) {
        return;
    }
    // A loop has the number of its first block.
    DenseMap<const Value*, std::uint64_t> numbers;
    SmallVector<Instruction*> calls;
    for (BasicBlock& block : function) {
        numbers.try_emplace(&block, numbers.size());
        for (Instruction& instruction : block) {
            if (prints(instruction)) {
                numbers.try_emplace(&instruction, numbers.size());
                calls.push_back(&instruction);
            }
        }
    }
    DenseMap<Value*, SmallVector<Value*>> wordsOfRound;
    const LoopRounds rounds(
        function, nullptr, [&](IRBuilder<>&, const Loop& loop, Value* outer, Value* round) {
            SmallVector<Value*> words = wordsOfRound.lookup(outer);
            words.append({m_tools.word(numbers.lookup(loop.getHeader())), round});
            wordsOfRound[round] = std::move(words);
            return round;
        });

    IRBuilder<> builder(context.getNextNode());
    builder.SetCurrentDebugLocation({});
    Value* caller = ConstantPointerNull::get(m_tools.pointerType);
    if (!isKernel(function)) {
        caller =
            m_tools.call(builder, "__sv_inlined_print_position", m_tools.pointerType, {&context});
    }
    constexpr std::size_t headWords = sizeof(PrintPosition) / 8;
    std::size_t mostWords = 1;
    for (const auto& [round, words] : wordsOfRound) {
        mostWords = std::max(mostWords, words.size() + 1);
    }
    Value* position = IRBuilder<>(&function.getEntryBlock().front())
                          .CreateAlloca(ArrayType::get(m_tools.wordType, headWords + mostWords));
    for (Instruction* call : calls) {
        SmallVector<Value*> words = wordsOfRound.lookup(rounds.of(*call->getParent()));
        words.push_back(m_tools.word(numbers.lookup(call)));
        words.insert(words.begin(), {caller, m_tools.word(words.size())});
        builder.SetInsertPoint(call);
        for (const auto& [index, word] : enumerate(words)) {
            builder.CreateStore(word,
                                builder.CreateConstGEP1_64(m_tools.wordType, position, index));
        }
        m_tools.call(builder, "__sv_inlined_set_print_position", m_tools.voidType,
                     {&context, position});
    }
}

} // namespace strideview::runtime
