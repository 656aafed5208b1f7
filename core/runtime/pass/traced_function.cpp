#include "core/runtime/pass/traced_function.h"

#include "core/runtime/pass/debug_types.h"
#include "core/runtime/pass/traced_lines.h"
#include "core/runtime/pass/traced_values.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

const DILocalVariable* usersVariableAt(Value& address) {
    for (const DbgVariableRecord* record : findDVRDeclares(&address)) {
        const DILocalVariable* variable = record->getVariable();
        if (isUserFile(variable->getFilename()) && !variable->getName().empty() &&
            !variable->isArtificial() && record->getExpression()->getNumElements() == 0) {
            return variable;
        }
    }
    return nullptr;
}

/// The type that a pointer is known to point to, or null.
Type* pointeeOf(const Value& pointer) {
    if (const auto* local = dyn_cast<AllocaInst>(&pointer)) {
        return local->getAllocatedType();
    }
    if (const auto* parameter = dyn_cast<Argument>(&pointer)) {
        return parameter->getPointeeInMemoryValueType();
    }
    const auto* element = dyn_cast<GEPOperator>(&pointer);
    return element != nullptr ? element->getResultElementType() : nullptr;
}

class FunctionTracer {
public:
    FunctionTracer(Instrumenter& tools, TracedTables& tables, Function& function, bool kernel)
        : m_tools(tools), m_tables(tables), m_function(function), m_kernel(kernel) {}

    void run() {
        sortLocals();
        const auto code = to_vector(make_pointer_range(instructions(m_function)));
        Instruction* first = firstAfterLocals(m_function);
        // Everything that is read from memory or returned by a call gets its id before it is used.
        IRBuilder<> start(first);
        enter(start);
        for (Instruction* instruction : code) {
            identify(*instruction);
        }
        for (Instruction* instruction : code) {
            follow(*instruction);
        }
        traceLines(m_tools, m_tables, code, m_kernel, [this](const StoreInst& store) {
            const auto found = m_scalars.find(store.getPointerOperand());
            return found != m_scalars.end() ? found->second.variable : nothingTraced;
        });
    }

private:
    /// A variable of the user's that will be kept in a register, with one beside it for its id.
    struct Scalar {
        std::uint32_t variable;
        AllocaInst* value;
        AllocaInst* id;
    };

    /// Turns the compiler's and the header's own variables into values, and lists the others.
    void sortLocals() {
        SmallVector<AllocaInst*> unnamed;
        IRBuilder<> builder(firstAfterLocals(m_function));
        for (Instruction* instruction : to_vector(make_pointer_range(m_function.getEntryBlock()))) {
            auto* local = dyn_cast<AllocaInst>(instruction);
            if (local == nullptr || !local->isStaticAlloca()) {
                continue;
            }
            const DILocalVariable* variable = usersVariableAt(*local);
            const TracedTables::Variables parts =
                variable != nullptr ? m_tables.addVariable(*variable) : TracedTables::Variables();
            if (!isAllocaPromotable(local)) {
                m_inMemory.emplace_back(local, parts);
            } else if (parts.count == 1 && elementTypeOf(*local->getAllocatedType())) {
                m_scalars[local] = {parts.first, local,
                                    IRBuilder<>(local).CreateAlloca(builder.getInt32Ty())};
            } else {
                builder.CreateStore(Constant::getNullValue(local->getAllocatedType()), local);
                unnamed.push_back(local);
            }
        }
        DominatorTree dominators(m_function);
        PromoteMemToReg(unnamed, dominators);
    }

    void addLocal(IRBuilder<>& builder, Value* address, Type* type, TracedTables::Variables parts) {
        m_tools.call(builder, "__sv_trace_local", m_tools.voidType,
                     {address, m_tools.word(m_tools.sizeOf(type)), builder.getInt32(parts.first),
                      builder.getInt32(parts.count)});
    }

    /// The function will get a copy of threadIdx or its kin on its stack, where earlier calls have
    /// left their values. That matters if it is passed by reference, or copied whole.
    void addCopiesOfIndices(IRBuilder<>& builder) {
        SetVector<GlobalVariable*> passed;
        for (Instruction& instruction : instructions(m_function)) {
            for (Value* operand : instruction.operands()) {
                auto* global = dyn_cast<GlobalVariable>(baseOf(operand));
                if (global != nullptr && is_contained(builtinIndices, builtinNameOf(*global)) &&
                    builtinLoadedBy(instruction).empty()) {
                    passed.insert(global);
                }
            }
        }
        for (GlobalVariable* global : passed) {
            addLocal(builder, global, global->getValueType(), {});
        }
    }

    void enter(IRBuilder<>& builder) {
        addCopiesOfIndices(builder);
        for (const auto& [local, parts] : m_inMemory) {
            addLocal(builder, local, local->getAllocatedType(), parts);
        }
        for (Argument& parameter : m_function.args()) {
            const std::size_t slot = firstArgumentSlot + parameter.getArgNo();
            const bool passed = !m_kernel && slot < traceSlots;
            if (Type* type = parameter.getParamByValType()) {
                const DILocalVariable* variable = usersVariableAt(parameter);
                addLocal(builder, &parameter, type,
                         variable != nullptr ? m_tables.addVariable(*variable)
                                             : TracedTables::Variables());
                // A copy onto itself gives the members of a kernel's parameter their values.
                Value* source = passed ? builder.CreateLoad(m_tools.pointerType,
                                                            traceSlot(m_tools, builder, slot))
                                       : static_cast<Value*>(&parameter);
                m_tools.call(builder, "__sv_trace_copy", m_tools.voidType,
                             {m_tables.addAccess(type), &parameter, source,
                              m_tools.word(m_tools.sizeOf(type))});
            } else if (passed) {
                m_values.set(parameter, builder.CreateLoad(builder.getInt32Ty(),
                                                           traceSlot(m_tools, builder, slot)));
            }
        }
    }

    /// An atomic works on the place that __sv_atomic() returns. The hooks get the user's address.
    static std::pair<Value*, std::uint32_t> accessedBy(Value* pointer) {
        auto* call = dyn_cast<CallInst>(pointer);
        return call != nullptr && call->getCalledOperand()->getName() == "__sv_atomic"
                   ? std::pair(call->getArgOperand(0), tracedAtomic)
                   : std::pair(pointer, 0U);
    }

    void identify(Instruction& instruction) {
        auto* load = dyn_cast<LoadInst>(&instruction);
        auto* call = dyn_cast<CallInst>(&instruction);
        if (load == nullptr && call == nullptr) {
            return;
        }
        IRBuilder<> after(instruction.getNextNode());
        after.SetCurrentDebugLocation(instruction.getDebugLoc());
        const StringRef callee = call != nullptr ? call->getCalledOperand()->getName() : "";
        Type* idType = after.getInt32Ty();
        if (load != nullptr && m_scalars.contains(load->getPointerOperand())) {
            m_values.set(*load, after.CreateLoad(idType, m_scalars[load->getPointerOperand()].id));
        } else if (load != nullptr && builtinLoadedBy(*load).empty()) {
            m_values.set(*load, m_tools.call(after, "__sv_trace_load", idType,
                                             {m_tables.addAccess(load->getType()),
                                              accessedBy(load->getPointerOperand()).first,
                                              m_values.bitsOf(after, load)}));
        } else if (call != nullptr && callsTracedCode(*call) && !call->getType()->isVoidTy()) {
            m_values.set(*call, after.CreateLoad(idType, traceSlot(m_tools, after, resultSlot)));
        } else if (callee == "__sv_inlined_shuffle_value") {
            m_values.set(*call, m_tools.call(after, "__sv_trace_shuffled", idType,
                                             {call->getArgOperand(0)}));
        } else if (callee == "__sv_warp_match") {
            m_values.set(*call,
                         m_tools.call(after, "__sv_trace_vote", idType,
                                      {m_tables.add({.text = "vote", .type = call->getType()}),
                                       m_values.bitsOf(after, call), call->getArgOperand(0)}));
        }
    }

    void follow(Instruction& instruction) {
        IRBuilder<> before(&instruction);
        if (auto* load = dyn_cast<LoadInst>(&instruction)) {
            m_values.steer(before, accessedBy(load->getPointerOperand()).first);
        } else if (auto* store = dyn_cast<StoreInst>(&instruction)) {
            followStore(*store);
        } else if (const std::optional<BulkCall> bulk = asBulkCall(instruction)) {
            followBulk(instruction, *bulk);
        } else if (auto* call = dyn_cast<CallInst>(&instruction)) {
            callsTracedCode(*call) ? followCall(*call) : followLibraryCall(*call);
        } else if (auto* end = dyn_cast<ReturnInst>(&instruction);
                   end != nullptr && end->getReturnValue() != nullptr) {
            before.CreateStore(m_values.idOf(end->getReturnValue()),
                               traceSlot(m_tools, before, resultSlot));
        } else if (isa<SelectInst, SwitchInst>(instruction) ||
                   (isa<BranchInst>(instruction) &&
                    cast<BranchInst>(instruction).isConditional())) {
            m_values.steer(before, instruction.getOperand(0));
        }
    }

    void assign(IRBuilder<>& builder, const Scalar& scalar, Value* value, Value* id) {
        builder.CreateStore(m_tools.call(builder, "__sv_trace_assign", builder.getInt32Ty(),
                                         {m_tables.add({.variable = scalar.variable}),
                                          m_values.bitsOf(builder, value), id}),
                            scalar.id);
    }

    void followStore(StoreInst& store) {
        Value* value = store.getValueOperand();
        Value* id = m_values.idOf(value);
        IRBuilder<> after(store.getNextNode());
        after.SetCurrentDebugLocation(store.getDebugLoc());
        if (const auto scalar = m_scalars.find(store.getPointerOperand());
            scalar != m_scalars.end()) {
            assign(after, scalar->second, value, id);
            return;
        }
        const auto [address, flags] = accessedBy(store.getPointerOperand());
        m_values.steer(after, address);
        m_tools.call(after, "__sv_trace_store", m_tools.voidType,
                     {m_tables.addAccess(value->getType(), flags), address, id,
                      m_values.bitsOf(after, value)});
    }

    void followBulk(Instruction& call, const BulkCall& bulk) {
        const auto* length = dyn_cast<ConstantInt>(bulk.length);
        Type* type = nullptr;
        IRBuilder<> after(call.getNextNode());
        after.SetCurrentDebugLocation(call.getDebugLoc());
        for (Value* end : {bulk.from, bulk.to}) {
            if (end == nullptr) {
                continue;
            }
            m_values.steer(after, end);
            if (Type* pointee = pointeeOf(*end);
                pointee != nullptr && length != nullptr &&
                m_tools.sizeOf(pointee) == length->getZExtValue()) {
                type = pointee;
            }
        }
        m_tools.call(after, bulk.from != nullptr ? "__sv_trace_copy" : "__sv_trace_fill",
                     m_tools.voidType,
                     {m_tables.addAccess(type), bulk.to,
                      bulk.from != nullptr ? bulk.from : m_values.idOf(bulk.byte),
                      after.CreateZExt(bulk.length, m_tools.wordType)});
    }

    void followCall(CallInst& call) {
        IRBuilder<> before(&call);
        for (Use& argument : call.args()) {
            const unsigned number = call.getArgOperandNo(&argument);
            if (firstArgumentSlot + number < traceSlots) {
                before.CreateStore(call.isByValArgument(number) ? argument.get()
                                                                : m_values.idOf(argument),
                                   traceSlot(m_tools, before, firstArgumentSlot + number));
            }
        }
        if (call.isIndirectCall()) {
            m_values.steer(before, call.getCalledOperand());
            call.setCalledOperand(m_tools.call(before, "__sv_trace_callee", m_tools.pointerType,
                                               {call.getCalledOperand()}));
        }
        // A recursive call has given the same variables other values, and this call's come back.
        IRBuilder<> after(call.getNextNode());
        after.SetCurrentDebugLocation(call.getDebugLoc());
        for (const auto& [address, scalar] : m_scalars) {
            if (call.getCalledOperand() == &m_function) {
                m_tools.call(
                    after, "__sv_trace_restore", m_tools.voidType,
                    {after.getInt32(scalar.variable),
                     m_values.bitsOf(
                         after, after.CreateLoad(scalar.value->getAllocatedType(), scalar.value)),
                     after.CreateLoad(after.getInt32Ty(), scalar.id)});
            }
        }
    }

    void followLibraryCall(CallInst& call) {
        IRBuilder<> before(&call);
        const StringRef callee = call.getCalledOperand()->getName();
        if (callee == "__sv_warp_sync") {
            m_values.steer(before, call.getArgOperand(1));
            m_tools.call(before, "__sv_trace_offer", m_tools.voidType,
                         {m_values.idOf(call.getArgOperand(2))});
        } else if (callee.starts_with("__sv_") && callee != "__sv_atomic") {
            for (Value* argument : call.args()) {
                m_values.steer(before, argument);
            }
        }
    }

    Instrumenter& m_tools;
    TracedTables& m_tables;
    Function& m_function;
    bool m_kernel;
    TracedValues m_values{m_tools, m_tables};
    MapVector<const Value*, Scalar> m_scalars;
    SmallVector<std::pair<AllocaInst*, TracedTables::Variables>> m_inMemory;
};

} // namespace

void traceFunction(Instrumenter& tools, TracedTables& tables, Function& function, bool kernel) {
    FunctionTracer(tools, tables, function, kernel).run();
}

} // namespace strideview::runtime
