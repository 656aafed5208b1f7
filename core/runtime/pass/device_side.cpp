// Kernels and device functions: their own names, and a hook at each access.

#include "core/runtime/pass/device_variables.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

class DeviceSide {
public:
    explicit DeviceSide(Module& module) : m_tools(module) {}

    void run() {
        Module& module = m_tools.module;
        DeviceVariables variables(m_tools);
        std::vector<Function*> defined;
        for (Function& function : module) {
            if (function.hasAvailableExternallyLinkage()) {
                function.deleteBody();
            }
            if (!function.isDeclaration()) {
                defined.push_back(&function);
            } else if (is_contained({"printf", "malloc", "free", "clock", "__assert_fail"},
                                    function.getName())) {
                function.setName("__sv_device_" + function.getName());
            }
        }
        // Each round looks into the functions that are called, so it waits for the one before.
        for (const auto round :
             {&DeviceSide::simplify, &DeviceSide::findUnusedBytes, &DeviceSide::instrument}) {
            for (Function* function : defined) {
                (this->*round)(*function);
            }
        }
        for (GlobalAlias& alias : module.aliases()) {
            alias.setLinkage(GlobalValue::InternalLinkage);
        }
        variables.registerWith(defined);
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
        DominatorTree dominators(function);
        PromoteMemToReg(plain, dominators);
        matchGpuArithmetic(function);
        for (Instruction* instruction : to_vector(make_pointer_range(instructions(function)))) {
            if (auto* call = dyn_cast<CallBase>(instruction)) {
                stageByValue(*call);
            }
        }
    }

    void findUnusedBytes(Function& function) {
        for (Instruction& instruction : instructions(function)) {
            if (const std::optional<BulkCall> bulk = asBulkCall(instruction);
                bulk && bulk->from != nullptr) {
                m_unusedBytes[&instruction] =
                    unusedBytesOf(*bulk->to, m_tools.module.getDataLayout());
            }
        }
    }

    void instrument(Function& function) {
        // Sites are made in the order of the code, which tells the scheduler which lanes are
        // behind.
        for (Instruction* instruction : to_vector(make_pointer_range(instructions(function)))) {
            visit(*instruction);
        }
        propagateTaint(m_tools, function);
        giveDeviceName(function);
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
        if (bulk.from != nullptr) {
            arguments.push_back(m_tools.word(m_unusedBytes.lookup(&call)));
        }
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

    Instrumenter m_tools;
    DenseMap<const Instruction*, std::uint64_t> m_unusedBytes;
};

} // namespace

void instrumentDevice(Module& module) {
    DeviceSide(module).run();
}

} // namespace strideview::runtime
