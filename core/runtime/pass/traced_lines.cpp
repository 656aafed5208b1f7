#include "core/runtime/pass/traced_lines.h"

#include "core/runtime/pass/loop_rounds.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// What comes at one instruction, in this order.
enum class Phase : std::uint8_t { Loop, Line, Call, Count };

/// A line and a scope. The line is 0 where the last hook is not known.
using LineInScope = std::pair<unsigned, const DILocalScope*>;

/// Clang's names for blocks tell a statement's from those inside ?:, && and ||.
bool startsStatement(const BasicBlock& block) {
    return none_of(std::array{"cond.", "land.", "lor."},
                   [&](StringRef prefix) { return block.getName().starts_with(prefix); });
}

const BasicBlock* incrementOf(const Loop& loop) {
    const BasicBlock* latch = loop.getLoopLatch();
    return latch != nullptr && latch->getName().starts_with("for.inc") ? latch : nullptr;
}

class LineTracer {
public:
    LineTracer(Instrumenter& tools, TracedTables& tables, ArrayRef<Instruction*> code)
        : m_tools(tools), m_tables(tables), m_code(code) {
        for (std::size_t index = 0; index < code.size(); ++index) {
            m_blockStarts.try_emplace(code[index]->getParent(), index);
        }
    }

    void run(bool kernel, function_ref<std::uint32_t(const StoreInst&)> variableAt) {
        Function& function = *m_code.front()->getFunction();
        IRBuilder<> start(firstAfterLocals(function));
        Value* outermost = kernel ? start.getInt32(0)
                                  : static_cast<Value*>(start.CreateLoad(
                                        start.getInt32Ty(), traceSlot(m_tools, start, roundSlot)));
        m_rounds.emplace(function, outermost,
                         [&](IRBuilder<>& builder, const Loop& loop, Value* outer, Value* round) {
                             return roundOf(
                                 builder, outer, round,
                                 {.order = orderOf(m_blockStarts[loop.getHeader()], Phase::Loop),
                                  .variable = counterOf(loop, variableAt)});
                         });
        if (const DISubprogram* own = function.getSubprogram();
            own != nullptr && isUserFile(own->getFilename())) {
            m_tools.call(start, "__sv_trace_line", m_tools.voidType,
                         {outermost, m_tables.add({.text = own->getFilename(),
                                                   .line = own->getScopeLine(),
                                                   .scope = m_tables.scopeOf(own)})});
        }
        for (std::size_t index = 0; index < m_code.size(); ++index) {
            visit(index);
        }
    }

private:
    static std::uint32_t orderOf(std::size_t index, Phase phase) {
        return static_cast<std::uint32_t>(1 + index * static_cast<std::size_t>(Phase::Count) +
                                          static_cast<std::size_t>(phase));
    }

    static std::uint32_t counterOf(const Loop& loop,
                                   function_ref<std::uint32_t(const StoreInst&)> variableAt) {
        const BasicBlock* increment = incrementOf(loop);
        if (increment != nullptr) {
            for (const Instruction& instruction : *increment) {
                const auto* store = dyn_cast<StoreInst>(&instruction);
                if (store != nullptr && variableAt(*store) != nothingTraced) {
                    return variableAt(*store);
                }
            }
        }
        return nothingTraced;
    }

    Value* roundOf(IRBuilder<>& builder, Value* outer, Value* round,
                   const TracedTables::Entry& entry) {
        return m_tools.call(builder, "__sv_trace_round", builder.getInt32Ty(),
                            {outer, m_tables.add(entry), round});
    }

    void enterBlock(const BasicBlock& block) {
        std::optional<LineInScope> common;
        for (const BasicBlock* before : predecessors(&block)) {
            const LineInScope line = m_lastLines.lookup(before);
            common = !common || *common == line ? line : LineInScope();
        }
        m_current = common.value_or(LineInScope());
        m_startsStatement = startsStatement(block);
        const Loop* loop = m_rounds->loops().getLoopFor(&block);
        const BasicBlock* increment = loop != nullptr ? incrementOf(*loop) : nullptr;
        m_beginsRound =
            loop != nullptr && &block == (increment != nullptr ? increment : loop->getHeader());
    }

    void visit(std::size_t index) {
        Instruction& instruction = *m_code[index];
        const BasicBlock& block = *instruction.getParent();
        if (m_blockStarts[&block] == index) {
            enterBlock(block);
        }
        auto* call = dyn_cast<CallInst>(&instruction);
        const bool barrier =
            call != nullptr && call->getCalledOperand()->getName() == "__sv_barrier";
        addLineHook(index, barrier);
        if (call != nullptr && callsTracedCode(*call)) {
            IRBuilder<> builder(call);
            builder.CreateStore(roundOf(builder, m_rounds->of(block), m_tools.word(0),
                                        {.order = orderOf(index, Phase::Call)}),
                                traceSlot(m_tools, builder, roundSlot));
            // What follows the call comes after the steps of the function that it calls.
            builder.SetInsertPoint(call->getNextNode());
            if (index + 1 < m_code.size() && userLocation(*call) != nullptr) {
                hookAt(builder, *userLocation(*call), orderOf(index + 1, Phase::Loop), 0);
            }
        }
        m_current = barrier ? LineInScope() : m_current;
        m_lastLines[&block] = m_current;
    }

    void addLineHook(std::size_t index, bool barrier) {
        Instruction& instruction = *m_code[index];
        const DILocation* location = userLocation(instruction);
        // A plain jump carries the line of a closing brace, or of the loop that it goes back to.
        const auto* branch = dyn_cast<BranchInst>(&instruction);
        if (location == nullptr || location->getLine() == 0 ||
            isa<PHINode, AllocaInst>(instruction) || instruction.isEHPad() ||
            (branch != nullptr && branch->isUnconditional())) {
            return;
        }
        // The branches and loops inside the header's functions are no steps of the user's.
        const bool own = location == instruction.getDebugLoc().get();
        const bool startsStep = barrier || (own && m_startsStatement);
        if (startsStep || m_current != LineInScope(location->getLine(), location->getScope())) {
            IRBuilder<> builder(&instruction);
            hookAt(builder, *location, orderOf(index, Phase::Line),
                   (barrier ? tracedBarrier : 0) | (own && m_beginsRound ? tracedBeginsRound : 0));
            m_startsStatement = m_beginsRound = false;
        }
    }

    void hookAt(IRBuilder<>& builder, const DILocation& location, std::uint32_t order,
                std::uint32_t flags) {
        m_tools.call(builder, "__sv_trace_line", m_tools.voidType,
                     {m_rounds->of(*builder.GetInsertBlock()),
                      m_tables.add({.text = location.getFilename(),
                                    .line = location.getLine(),
                                    .scope = m_tables.scopeOf(location.getScope()),
                                    .order = order,
                                    .flags = flags})});
        m_current = {location.getLine(), location.getScope()};
    }

    Instrumenter& m_tools;
    TracedTables& m_tables;
    ArrayRef<Instruction*> m_code;
    DenseMap<const BasicBlock*, std::size_t> m_blockStarts;
    std::optional<LoopRounds> m_rounds;
    DenseMap<const BasicBlock*, LineInScope> m_lastLines;
    LineInScope m_current;
    bool m_startsStatement = false;
    bool m_beginsRound = false;
};

} // namespace

bool callsTracedCode(const CallInst& call) {
    const auto* callee = dyn_cast<Function>(call.getCalledOperand());
    return !call.isInlineAsm() && (callee == nullptr || !callee->isDeclaration());
}

Value* traceSlot(Instrumenter& tools, IRBuilder<>& builder, std::size_t slot) {
    return builder.CreateConstGEP1_64(
        tools.wordType, tools.module.getOrInsertGlobal("__sv_trace_slots", tools.wordType), slot);
}

void traceLines(Instrumenter& tools, TracedTables& tables, ArrayRef<Instruction*> code, bool kernel,
                function_ref<std::uint32_t(const StoreInst&)> variableAt) {
    LineTracer(tools, tables, code).run(kernel, variableAt);
}

} // namespace strideview::runtime
