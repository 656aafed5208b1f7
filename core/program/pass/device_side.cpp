// Kernels and device functions: their own names, their variables, and a hook at each access.

#include "core/program/pass/instrumenter.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace strideview {

using namespace llvm;

namespace {

class DeviceSide {
public:
    explicit DeviceSide(Module& module) : m_tools(module) {}

    void run() {
        Module& module = m_tools.module;
        describeVariables();
        for (Function& function : module) {
            if (function.hasAvailableExternallyLinkage()) {
                function.deleteBody();
            }
        }
        for (Function* function : to_vector(make_pointer_range(module))) {
            if (!function->isDeclaration()) {
                instrument(*function);
                makeOwn(*function);
            } else if (is_contained({"printf", "malloc", "free", "clock", "__assert_fail"},
                                    function->getName())) {
                function->setName("__sv_device_" + function->getName());
            }
        }
        for (GlobalAlias& alias : module.aliases()) {
            alias.setLinkage(GlobalValue::InternalLinkage);
        }
        m_tools.registerAtStart("__sv_add_variable", m_variables);
        m_tools.registerAtStart("__sv_add_kernel", m_kernels);
    }

private:
    /// Both sides define the same names, and the host must be able to link to a static kernel.
    static void makeOwn(GlobalObject& definition) {
        definition.setComdat(nullptr);
        definition.setLinkage(GlobalValue::ExternalLinkage);
        definition.setName(devicePrefix + definition.getName());
    }

    void describeVariables() {
        Module& module = m_tools.module;
        for (GlobalVariable* global : to_vector(make_pointer_range(module.globals()))) {
            const std::string symbol = global->getName().str();
            Type* type = global->getValueType();
            if (StringRef(symbol).starts_with("llvm.") || StringRef(symbol).starts_with("_ZT")) {
                if (!global->isDeclaration() && StringRef(symbol).starts_with("_ZT")) {
                    makeOwn(*global);
                    m_variables.push_back(
                        m_tools.variable(global, symbol, type, VariableKind::Literal));
                }
            } else if (!global->isDeclaration()) {
                describeDefinition(*global, symbol);
            } else if (type->isArrayTy() && m_tools.sizeOf(type) == 0) {
                describeDynamicShared(*global, symbol);
            }
        }
        for (GlobalVariable* global : m_dynamicShared) {
            global->replaceAllUsesWith(
                module.getOrInsertGlobal("__sv_dynamic_shared", m_tools.wordType));
        }
    }

    void describeDefinition(GlobalVariable& global, const std::string& symbol) {
        // Only a __shared__ variable has no initial value.
        const VariableKind kind = isa<UndefValue>(global.getInitializer()) ? VariableKind::Shared
                                  : global.getSection() == managedSection  ? VariableKind::Managed
                                  : global.isConstant() && !global.isExternallyInitialized()
                                      ? VariableKind::Literal
                                      : VariableKind::Device;
        Type* type = global.getValueType();
        GlobalVariable* padded = m_tools.pad(global);
        padded->setSection("");
        padded->setConstant(kind == VariableKind::Literal);
        // Programs count on more than the type's alignment, and on a GPU they mostly get it.
        padded->setAlignment(std::max(padded->getAlign().valueOrOne(), Align(16)));
        makeOwn(*padded);
        m_variables.push_back(m_tools.variable(padded, symbol, type, kind));
        if (kind == VariableKind::Shared) {
            for (const Function* user : functionsUsing(*padded)) {
                m_sharedBytes[user] += m_tools.sizeOf(type);
            }
        }
    }

    void describeDynamicShared(GlobalVariable& global, const std::string& symbol) {
        Constant* variable = m_tools.variable(ConstantPointerNull::get(m_tools.pointerType), symbol,
                                              global.getValueType(), VariableKind::DynamicShared);
        for (const Function* user : functionsUsing(global)) {
            m_dynamicSharedOf.try_emplace(user, variable);
        }
        m_dynamicShared.push_back(&global);
    }

    static SmallPtrSet<const Function*, 4> functionsUsing(const Value& value) {
        SmallPtrSet<const Function*, 4> functions;
        for (const User* user : value.users()) {
            if (const auto* instruction = dyn_cast<Instruction>(user)) {
                functions.insert(instruction->getFunction());
            } else if (isa<ConstantExpr>(user)) {
                const auto more = functionsUsing(*user);
                functions.insert(more.begin(), more.end());
            }
        }
        return functions;
    }

    void instrument(Function& function) {
        // Plain variables become values, so that taints and base pointers can be followed.
        SmallVector<AllocaInst*> plain;
        for (Instruction& instruction : function.getEntryBlock()) {
            if (auto* local = dyn_cast<AllocaInst>(&instruction);
                local != nullptr && isAllocaPromotable(local)) {
                plain.push_back(local);
            }
        }
        DominatorTree dominators(function);
        PromoteMemToReg(plain, dominators);
        matchGpuArithmetic(function);

        // Sites are made in the order of the code, which tells the scheduler which lanes are
        // behind.
        for (Instruction* instruction : to_vector(make_pointer_range(instructions(function)))) {
            visit(*instruction);
        }
        propagateTaint(m_tools, function);

        Constant* dynamic = m_dynamicSharedOf.lookup(&function);
        m_kernels.push_back(m_tools.data(
            {&function,
             dynamic != nullptr ? dynamic : ConstantPointerNull::get(m_tools.pointerType),
             m_tools.word(m_sharedBytes.lookup(&function))}));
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

    /// Indices of threads, and the places that atomics have checked already.
    static bool trusted(Value* base) {
        const auto* call = dyn_cast<CallInst>(base);
        const Value* source = call != nullptr ? call->getCalledOperand() : base;
        return isa<GlobalValue>(source) && source->getName().contains("__sv_") &&
               source->getName() != "__sv_dynamic_shared";
    }

    /// Checks the address if it is in a local variable or needs no check. Null otherwise.
    Value* checkedLocally(IRBuilder<>& builder, Instruction& at, Value* address,
                          std::uint64_t bytes, bool writes) {
        Value* base = baseOf(address);
        Type* type = localType(base);
        if (type == nullptr) {
            return trusted(base) ? address : nullptr;
        }
        APInt offset(64, 0);
        if (address->stripAndAccumulateConstantOffsets(m_tools.module.getDataLayout(), offset,
                                                       true) == base &&
            offset.isNonNegative() && offset.getZExtValue() + bytes <= m_tools.sizeOf(type)) {
            return address;
        }
        Constant* variable = m_tools.variable(ConstantPointerNull::get(m_tools.pointerType),
                                              base->getName(), type, VariableKind::Local);
        return m_tools.call(builder, "__sv_local", m_tools.pointerType,
                            {address, base, m_tools.site(at, bytes, Align()), variable,
                             m_tools.word(writes ? 1 : 0)});
    }

    Constant* globalSite(IRBuilder<>& builder, Instruction& at, Value* address, std::uint64_t bytes,
                         Align alignment, std::uint32_t flags) {
        Constant* site = m_tools.site(at, bytes, alignment, flags);
        if (Value* columns = rowLengthOf(builder, address)) {
            builder.CreateStore(columns, builder.CreateConstGEP1_64(builder.getInt8Ty(), site,
                                                                    offsetof(Site, columns)));
        }
        return site;
    }

    void visitAccess(Instruction& access, Use& address, Type* type, Value* stored) {
        IRBuilder<> builder(&access);
        const std::uint64_t bytes =
            m_tools.module.getDataLayout().getTypeStoreSize(type).getFixedValue();
        if (Value* local = checkedLocally(builder, access, address, bytes, stored != nullptr)) {
            address.set(local);
            return;
        }
        const bool simple = type->isIntOrPtrTy() || type->isFloatTy() || type->isDoubleTy();
        const bool passed = stored != nullptr && simple && bytes <= sizeof(std::uint64_t);
        Constant* site =
            globalSite(builder, access, address, bytes, getLoadStoreAlignment(&access),
                       (access.isVolatile() ? siteVolatile : 0) | (passed ? 0 : siteOpaque));
        Value* base = baseOf(address);
        if (stored == nullptr) {
            Type* loaded = StructType::get(m_tools.pointerType, m_tools.wordType);
            address.set(builder.CreateExtractValue(
                m_tools.call(builder, "__sv_device_load", loaded, {address, base, site}), 0));
            cast<LoadInst>(access).setAlignment(Align());
            return;
        }
        Value* bits =
            !passed ? m_tools.word(0)
                    : builder.CreateZExt(
                          builder.CreateBitOrPointerCast(
                              stored, builder.getIntNTy(static_cast<unsigned>(
                                          m_tools.module.getDataLayout().getTypeSizeInBits(type)))),
                          m_tools.wordType);
        address.set(m_tools.call(builder, "__sv_device_store", m_tools.pointerType,
                                 {address, base, site, bits, m_tools.word(0)}));
        cast<StoreInst>(access).setAlignment(Align());
    }

    void visitBulk(Instruction& call, const BulkCall& bulk) {
        IRBuilder<> builder(&call);
        const auto* length = dyn_cast<ConstantInt>(bulk.length);
        Constant* null = ConstantPointerNull::get(m_tools.pointerType);
        SmallVector<Value*> arguments;
        bool hooked = false;
        for (Value* address : {bulk.to, bulk.from}) {
            const bool writes = arguments.empty();
            const std::uint64_t bytes = length != nullptr ? length->getZExtValue() : 0;
            Value* local =
                address == nullptr ? null : checkedLocally(builder, call, address, bytes, writes);
            if (local != nullptr) {
                arguments.append({local, null, null});
            } else {
                arguments.append({address, baseOf(address),
                                  globalSite(builder, call, address, bytes,
                                             writes ? bulk.toAlignment : bulk.fromAlignment, 0)});
                hooked = true;
            }
        }
        if (!hooked) {
            call.setOperand(0, arguments[0]);
            call.setOperand(1, bulk.from != nullptr ? arguments[3] : bulk.byte);
            return;
        }
        if (bulk.from == nullptr) {
            arguments.truncate(3);
            arguments.push_back(builder.CreateZExt(bulk.byte, m_tools.wordType));
        }
        arguments.push_back(builder.CreateZExt(bulk.length, m_tools.wordType));
        m_tools.call(builder, bulk.from != nullptr ? "__sv_device_copy" : "__sv_device_fill",
                     m_tools.voidType, arguments);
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
            call.replaceAllUsesWith(m_tools.site(call, 0, Align()));
            call.eraseFromParent();
        } else if (callee == "__sv_atomic") {
            Value* address = call.getArgOperand(0);
            const std::uint64_t bytes = cast<ConstantInt>(call.getArgOperand(1))->getZExtValue();
            call.replaceAllUsesWith(
                m_tools.call(builder, "__sv_device_atomic", m_tools.pointerType,
                             {address, baseOf(address),
                              globalSite(builder, call, address, bytes, Align(bytes), 0),
                              builder.CreateZExt(call.getArgOperand(2), m_tools.wordType)}));
            call.eraseFromParent();
        } else {
            stageByValue(builder, call);
        }
    }

    /// A struct passed by value is read where it lies, by code that no hook would see.
    void stageByValue(IRBuilder<>& builder, CallBase& call) {
        for (Use& argument : call.args()) {
            Type* type = call.getParamByValType(call.getArgOperandNo(&argument));
            if (type != nullptr && localType(baseOf(argument)) == nullptr) {
                AllocaInst* copy =
                    IRBuilder<>(&call.getFunction()->getEntryBlock().front()).CreateAlloca(type);
                copy->setAlignment(Align(16));
                Instruction* fetch =
                    builder.CreateMemCpy(copy, Align(), argument, Align(), m_tools.sizeOf(type));
                argument.set(copy);
                visit(*fetch);
            }
        }
    }

    Instrumenter m_tools;
    std::vector<Constant*> m_variables;
    std::vector<Constant*> m_kernels;
    std::vector<GlobalVariable*> m_dynamicShared;
    DenseMap<const Function*, Constant*> m_dynamicSharedOf;
    DenseMap<const Function*, std::uint64_t> m_sharedBytes;
};

} // namespace

void instrumentDevice(Module& module) {
    DeviceSide(module).run();
}

} // namespace strideview
