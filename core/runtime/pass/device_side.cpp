// Instruments kernels and device functions: it puts a check before each access.

#include "core/runtime/pass/device_side.h"

#include "core/runtime/pass/cost_hooks.h"
#include "core/runtime/pass/device_rules.h"
#include "core/runtime/pass/device_variables.h"
#include "core/runtime/pass/print_positions.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// Whether a value, or what is loaded through it, reaches a branch of the user's inside a loop, or
/// leaves its function.
bool mayDecideLoop(const Instruction& source, const LoopInfo& loops) {
    SmallPtrSet<const User*, 16> seen;
    SmallVector<const User*> waiting(source.users());
    while (!waiting.empty()) {
        const auto* user = cast<Instruction>(waiting.pop_back_val());
        const DILocation* location = user->getDebugLoc().get();
        if (isa<ReturnInst>(user) ||
            (user->isTerminator() && loops.getLoopFor(user->getParent()) != nullptr &&
             location != nullptr && isUserFile(location->getFilename()))) {
            return true;
        }
        if (seen.insert(user).second) {
            append_range(waiting, user->users());
        }
    }
    return false;
}

class DeviceSide {
public:
    DeviceSide(Instrumenter& tools, FunctionAnalysisManager& analyses, DeviceOptions options)
        : m_analyses(analyses),
          m_tools(tools),
          m_options(options),
          m_usesAtomics(tools.module.getFunction("__sv_atomic") != nullptr) {}

    std::vector<Function*> run(ArrayRef<Function*> functions) {
        // Each round looks into the functions that are called, so it waits for the one before.
        for (const auto round :
             {&DeviceSide::simplify, &DeviceSide::examineReads, &DeviceSide::instrument}) {
            for (Function* function : functions) {
                (this->*round)(*function);
            }
        }
        m_costs.finish();
        return m_optimised;
    }

private:
    /// Plain variables become values, so that taints and base pointers can be followed.
    void simplify(Function& function) {
        SmallVector<AllocaInst*> plain;
        for (Instruction& instruction : function.getEntryBlock()) {
            if (auto* local = dyn_cast<AllocaInst>(&instruction);
                local != nullptr && isAllocaPromotable(local)) {
                plain.push_back(local);
            }
        }
        IRBuilder<> builder(firstAfterLocals(function));
        for (AllocaInst* local : plain) {
            builder.CreateStore(Constant::getNullValue(local->getAllocatedType()), local);
        }
        DominatorTree dominators(function);
        PromoteMemToReg(plain, dominators);
        for (Instruction* product : widenedProducts(function)) {
            m_products[&function].emplace_back(product);
        }
        matchGpuArithmetic(function);
        for (Instruction* instruction : to_vector(make_pointer_range(instructions(function)))) {
            if (auto* call = dyn_cast<CallBase>(instruction)) {
                stageByValue(*call);
            }
        }
    }

    void examineReads(Function& function) {
        for (Instruction& instruction : instructions(function)) {
            if (const std::optional<BulkCall> bulk = asBulkCall(instruction);
                bulk && bulk->from != nullptr) {
                m_unusedBytes[&instruction] =
                    unusedBytesOf(*bulk->to, m_tools.module.getDataLayout());
                if (leavesOldValuesUnused(instruction, *bulk)) {
                    m_readFlags[&instruction] = siteOldValuesUnused;
                }
            } else if (const Value* base = signalledBase(instruction);
                       base != nullptr && decidesAnything(instruction, base)) {
                m_readFlags[&instruction] = siteDecides;
            }
        }
    }

    /// The base of the address that a volatile load or an atomic reads, or null for anything else.
    static const Value* signalledBase(Instruction& instruction) {
        const auto* call = dyn_cast<CallInst>(&instruction);
        const bool signals = call != nullptr
                                 ? call->getCalledOperand()->getName() == "__sv_atomic"
                                 : isa<LoadInst>(instruction) && instruction.isVolatile();
        return signals ? baseOf(instruction.getOperand(0)) : nullptr;
    }

    /// Adds what only particular findings need. Traced code raises none.
    void addRuleHooks(Function& function) {
        followAbsentLanes(m_tools, function, m_context, *m_options.variables);
        removeShuffleMarkers(function);
        countSkippedBarriers(m_tools, function, m_context);
        for (Value* product : m_products.lookup(&function)) {
            if (product != nullptr) {
                watchOverflow(m_tools, cast<Instruction>(*product));
            }
        }
    }

    void instrument(Function& function) {
        const auto original = to_vector(make_pointer_range(instructions(function)));
        m_loops = LoopInfo(DominatorTree(function));
        IRBuilder<> start(firstAfterLocals(function));
        start.SetCurrentDebugLocation({});
        m_context = m_tools.call(start, "__sv_inlined_context", m_tools.pointerType, {});
        zeroLocals(start, function);
        if (m_options.variables != nullptr) {
            watchKernelFaults(m_tools, function, m_context);
        }
        // Sites are numbered in the order of the code, which tells the scheduler which lanes are
        // behind.
        for (Instruction* instruction : original) {
            visit(*instruction);
        }
        propagateTaint(m_tools, function);
        if (m_options.variables != nullptr) {
            addRuleHooks(function);
            m_prints.instrument(function, *m_context);
        }
        if (m_usesAtomics) {
            matchGpuAtomics(m_tools, function);
        }
        if (m_options.countsCosts) {
            m_costs.instrument(function, *m_context);
        }
        if (m_options.optimises) {
            addLineHooks(m_tools, function, m_context);
        }
        Instruction* entry = m_context->getNextNode();
        if (m_options.optimises && withinBudget(function)) {
            m_optimised.push_back(&function);
            entry = makeResumable(m_tools, function, *m_context, m_analyses);
        }
        readIndicesFromContext(m_tools, m_context, *entry);
    }

    /// The time that optimising takes grows faster than a function does, so a very long one, and
    /// the rest of a very large program, are left as they are.
    bool withinBudget(const Function& function) {
        constexpr unsigned mostInFunction = 2500;
        const unsigned instructions = function.getInstructionCount();
        if (instructions > std::min(mostInFunction, m_instructionsLeft)) {
            return false;
        }
        m_instructionsLeft -= instructions;
        return true;
    }

    /// What an uninitialised variable holds must not depend on which thread had the stack before.
    void zeroLocals(IRBuilder<>& builder, Function& function) const {
        for (Instruction& instruction : function.getEntryBlock()) {
            if (auto* local = dyn_cast<AllocaInst>(&instruction);
                local != nullptr && local->isStaticAlloca()) {
                builder.CreateMemSet(local, builder.getInt8(0),
                                     m_tools.sizeOf(local->getAllocatedType()), local->getAlign());
            }
        }
    }

    void visit(Instruction& instruction) {
        if (auto* load = dyn_cast<LoadInst>(&instruction)) {
            visitAccess(*load, load->getOperandUse(0), load->getType(), nullptr);
        } else if (auto* store = dyn_cast<StoreInst>(&instruction)) {
            visitAccess(*store, store->getOperandUse(1), store->getValueOperand()->getType(),
                        store->getValueOperand());
        } else if (const std::optional<BulkCall> bulk = asBulkCall(instruction)) {
            visitBulk(instruction, *bulk);
        } else if (auto* call = dyn_cast<CallBase>(&instruction)) {
            visitCall(*call);
        }
    }

    /// The type of the thread's own variable that `base` is, if it is one.
    static Type* localType(Value* base) {
        if (const auto* local = dyn_cast<AllocaInst>(base)) {
            return local->getAllocatedType();
        }
        const auto* parameter = dyn_cast<Argument>(base);
        return parameter != nullptr ? parameter->getParamByValType() : nullptr;
    }

    /// Whether `base` is threadIdx or one of its kin, traced code's own array, or the place that an
    /// atomic has checked.
    static bool needsNoCheck(Value* base) {
        if (const auto* call = dyn_cast<CallInst>(base)) {
            return call->getCalledOperand()->getName() == "__sv_device_atomic";
        }
        return isa<GlobalVariable>(base) && (is_contained(builtinIndices, builtinNameOf(*base)) ||
                                             builtinNameOf(*base) == "trace_slots");
    }

    /// Returns the checked address if it is in a local variable or needs no check, or else null.
    Value* checkedLocally(IRBuilder<>& builder, Instruction& at, Value* address,
                          std::uint64_t bytes, bool writes) {
        Value* base = baseOf(address);
        Type* type = localType(base);
        if (type == nullptr) {
            return needsNoCheck(base) ? address : nullptr;
        }
        APInt offset(64, 0);
        if (address->stripAndAccumulateConstantOffsets(m_tools.module.getDataLayout(), offset,
                                                       true) == base &&
            offset.isNonNegative() && offset.getZExtValue() + bytes <= m_tools.sizeOf(type)) {
            return address;
        }
        Constant* variable = m_tools.variable(ConstantPointerNull::get(m_tools.pointerType),
                                              base->getName(), type, VariableKind::Local);
        const std::uint64_t size = m_tools.sizeOf(type);
        return m_tools.call(
            builder, "__sv_inlined_local", m_tools.pointerType,
            {address, base, m_tools.site(at, bytes), variable, m_tools.word(writes ? 1 : 0),
             m_tools.word(size + 1 - std::clamp<std::uint64_t>(bytes, 1, size + 1))});
    }

    /// The site of an access that always goes to the executor, with its row length filled in.
    Value* calledSite(IRBuilder<>& builder, Instruction& at, Value* address, std::uint64_t bytes,
                      Align alignment, std::uint32_t flags) {
        Value* site =
            builder.CreateThreadLocalAddress(m_tools.deviceSite(at, bytes, alignment, flags));
        if (Value* columns = rowLengthOf(builder, address)) {
            builder.CreateStore(columns, builder.CreateConstGEP1_64(builder.getInt8Ty(), site,
                                                                    offsetof(DeviceSite, columns)));
        }
        return site;
    }

    [[nodiscard]] std::uint32_t pollFlag(const Instruction& access) const {
        return mayDecideLoop(access, m_loops) ? siteDecidesLoop : 0;
    }

    [[nodiscard]] std::uint32_t traitsOf(const Value* base, const Type* type) const {
        const bool mayBePointer = type->isPointerTy() || type->isIntegerTy(64);
        return (isa<GlobalVariable>(base) ? accessToVariable : 0) |
               (m_options.variables != nullptr && m_options.variables->isShared(base)
                    ? accessToShared
                    : 0) |
               (m_usesAtomics || mayBePointer ? accessRemembered : 0);
    }

    /// The bits of a stored value in a word, or null if it is not a number or a pointer that fits.
    Value* bitsOf(IRBuilder<>& builder, Value* stored) const {
        Type* type = stored->getType();
        const std::uint64_t bits = m_tools.module.getDataLayout().getTypeSizeInBits(type);
        if ((!type->isIntOrPtrTy() && !type->isFloatTy() && !type->isDoubleTy()) || bits > 64) {
            return nullptr;
        }
        return builder.CreateZExt(
            builder.CreateBitOrPointerCast(stored, builder.getIntNTy(static_cast<unsigned>(bits))),
            m_tools.wordType);
    }

    void noteForCosts(Instruction& checked, Value* address, CostHooks::Kind kind,
                      std::uint64_t bytes, Align alignment, std::uint64_t unused = 0) {
        if (m_options.countsCosts) {
            m_costs.note(checked, address, kind, bytes, alignment, unused);
        }
    }

    void visitAccess(Instruction& access, Use& address, Type* type, Value* stored) {
        IRBuilder<> builder(&access);
        const std::uint64_t bytes =
            m_tools.module.getDataLayout().getTypeStoreSize(type).getFixedValue();
        if (Value* local = checkedLocally(builder, access, address, bytes, stored != nullptr)) {
            address.set(local);
            return;
        }
        Value* base = baseOf(address);
        Value* bits = stored != nullptr ? bitsOf(builder, stored) : nullptr;
        const Align alignment = getLoadStoreAlignment(&access);
        const std::uint32_t flags =
            (access.isVolatile() ? siteVolatile | pollFlag(access) : 0) |
            (bits == nullptr ? siteOpaque : 0) | m_readFlags.lookup(&access) |
            (isa<LoadInst>(base) && base->getName().starts_with("vtable") ? siteVirtualCall : 0);
        if (Constant* array = m_options.variables != nullptr
                                  ? m_options.variables->dynamicArrayOf(access)
                                  : nullptr) {
            m_tools.call(builder, "__sv_name_shared", m_tools.voidType,
                         {address, array, m_tools.site(access, bytes),
                          m_tools.word(stored != nullptr ? 1 : 0)});
        }
        noteForCosts(access, address,
                     stored != nullptr ? CostHooks::Kind::Store : CostHooks::Kind::Load, bytes,
                     alignment);
        const bool inlined = !access.isVolatile() && bytes <= 8 && isPowerOf2_64(bytes);
        SmallVector<Value*> arguments{
            address, base,
            inlined ? builder.CreateThreadLocalAddress(
                          m_tools.deviceSite(access, bytes, alignment, flags | siteInlined))
                    : calledSite(builder, access, address, bytes, alignment, flags)};
        if (stored != nullptr) {
            // propagateTaint() fills in the second of these.
            arguments.append({bits != nullptr ? bits : m_tools.word(0), m_tools.word(0)});
        }
        std::string hook = stored != nullptr ? "store" : "load";
        if (inlined) {
            Value* columns = rowLengthOf(builder, address);
            arguments.append(
                {m_context, columns != nullptr ? columns : m_tools.word(0),
                 m_tools.word(m_tools.lastSiteNumber()), m_tools.word(alignment.value()),
                 m_tools.word(traitsOf(base, type) | (bits == nullptr ? accessOpaque : 0))});
        }
        hook =
            inlined ? "__sv_inlined_" + hook + "_" + std::to_string(bytes) : "__sv_device_" + hook;
        if (stored == nullptr) {
            Type* loaded = StructType::get(m_tools.pointerType, m_tools.wordType);
            address.set(
                builder.CreateExtractValue(m_tools.call(builder, hook, loaded, arguments), 0));
            cast<LoadInst>(access).setAlignment(Align());
        } else {
            address.set(m_tools.call(builder, hook, m_tools.pointerType, arguments));
            cast<StoreInst>(access).setAlignment(Align());
        }
    }

    void visitBulk(Instruction& call, const BulkCall& bulk) {
        IRBuilder<> builder(&call);
        const auto* length = dyn_cast<ConstantInt>(bulk.length);
        Constant* null = ConstantPointerNull::get(m_tools.pointerType);
        SmallVector<Value*> arguments;
        const std::uint64_t bytes = length != nullptr ? length->getZExtValue() : 0;
        const std::uint32_t flags =
            (bulk.from != nullptr && bytes % 4 == 0 && bytes - 1 < 64 ? siteCopiesWords : 0) |
            m_readFlags.lookup(&call);
        for (Value* address : {bulk.to, bulk.from}) {
            const bool writes = arguments.empty();
            Value* local =
                address == nullptr ? null : checkedLocally(builder, call, address, bytes, writes);
            if (local != nullptr) {
                arguments.append({local, null, null});
            } else {
                arguments.append(
                    {address, baseOf(address),
                     calledSite(builder, call, address, bytes,
                                writes ? bulk.toAlignment : bulk.fromAlignment, flags)});
            }
        }
        const bool storesLocally = arguments[2] == null;
        const bool loadsLocally = arguments[5] == null;
        if (storesLocally && loadsLocally) {
            call.setOperand(0, arguments[0]);
            call.setOperand(1, bulk.from != nullptr ? arguments[3] : bulk.byte);
            return;
        }
        if (bulk.from == nullptr) {
            arguments.truncate(3);
            arguments.push_back(builder.CreateZExt(bulk.byte, m_tools.wordType));
        }
        arguments.push_back(builder.CreateZExt(bulk.length, m_tools.wordType));
        if (bulk.from != nullptr) {
            arguments.push_back(m_tools.word(m_unusedBytes.lookup(&call)));
        }
        CallInst* hook =
            m_tools.call(builder, bulk.from != nullptr ? "__sv_device_copy" : "__sv_device_fill",
                         m_tools.voidType, arguments);
        if (!loadsLocally) {
            noteForCosts(*hook, bulk.from, CostHooks::Kind::Load, bytes, bulk.fromAlignment,
                         m_unusedBytes.lookup(&call));
        }
        if (!storesLocally) {
            noteForCosts(*hook, bulk.to, CostHooks::Kind::Store, bytes, bulk.toAlignment);
        }
        if (!call.use_empty()) {
            call.replaceAllUsesWith(bulk.to);
        }
        call.eraseFromParent();
    }

    void visitCall(CallBase& call) {
        IRBuilder<> builder(&call);
        const StringRef callee = call.getCalledOperand()->getName();
        if (call.isInlineAsm()) {
            m_tools.refuse(call, "inline PTX");
        } else if (callee == "__sv_site") {
            call.replaceAllUsesWith(m_tools.site(call));
            call.eraseFromParent();
        } else if (callee == "__sv_atomic") {
            Value* address = call.getArgOperand(0);
            const std::uint64_t bytes = cast<ConstantInt>(call.getArgOperand(1))->getZExtValue();
            const std::uint32_t flags =
                pollFlag(call) | m_readFlags.lookup(&call) |
                (cast<ConstantInt>(call.getArgOperand(3))->isOne() ? siteBlockScope : 0);
            CallInst* hook =
                m_tools.call(builder, "__sv_device_atomic", m_tools.pointerType,
                             {address, baseOf(address),
                              calledSite(builder, call, address, bytes, Align(bytes), flags),
                              builder.CreateZExt(call.getArgOperand(2), m_tools.wordType)});
            noteForCosts(*hook, address, CostHooks::Kind::Atomic, bytes, Align(bytes));
            call.replaceAllUsesWith(hook);
            call.eraseFromParent();
        }
    }

    /// A struct passed by value is read where it lies, by code that no hook would see.
    void stageByValue(CallBase& call) const {
        for (Use& argument : call.args()) {
            Type* type = call.getParamByValType(call.getArgOperandNo(&argument));
            if (type != nullptr && localType(baseOf(argument)) == nullptr) {
                AllocaInst* copy =
                    IRBuilder<>(&call.getFunction()->getEntryBlock().front()).CreateAlloca(type);
                copy->setAlignment(Align(16));
                IRBuilder<>(&call).CreateMemCpy(copy, Align(), argument, Align(),
                                                m_tools.sizeOf(type));
                argument.set(copy);
            }
        }
    }

    FunctionAnalysisManager& m_analyses;
    Instrumenter& m_tools;
    DeviceOptions m_options;
    CostHooks m_costs{m_tools};
    PrintPositions m_prints{m_tools};
    bool m_usesAtomics;
    std::vector<Function*> m_optimised;
    unsigned m_instructionsLeft = 20'000;
    /// These two are of the function that is being instrumented.
    LoopInfo m_loops;
    Instruction* m_context = nullptr;
    DenseMap<const Instruction*, std::uint64_t> m_unusedBytes;
    /// The flags of a site that depend on what becomes of the value that it reads.
    DenseMap<const Instruction*, std::uint32_t> m_readFlags;
    DenseMap<const Function*, SmallVector<WeakVH>> m_products;
};

} // namespace

std::vector<Function*> addDeviceChecks(Instrumenter& tools, ArrayRef<Function*> functions,
                                       FunctionAnalysisManager& analyses, DeviceOptions options) {
    return DeviceSide(tools, analyses, options).run(functions);
}

} // namespace strideview::runtime
