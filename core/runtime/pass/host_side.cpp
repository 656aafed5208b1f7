// Host code: its arrays are made known, and each access that may leave its frame gets a hook.

#include "core/runtime/host_site.h"
#include "core/runtime/pass/declarations.h"
#include "core/runtime/pass/index_terms.h"
#include "core/runtime/pass/instrumenter.h"
#include "core/runtime/pass/nvcc_rules.h"
#include "core/runtime/pass/units.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Local.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// The arrays inside library classes, other than std::array, do not count.
bool holdsArray(Type* type) {
    const auto* record = dyn_cast<StructType>(type);
    if (record == nullptr) {
        return type->isArrayTy();
    }
    const StringRef name = record->hasName() ? record->getName() : "";
    return (!name.contains("std::") || name.contains("std::array")) &&
           !name.contains("__va_list") && any_of(record->elements(), holdsArray);
}

bool isConstructor(const Function& function) {
    ItaniumPartialDemangler name;
    return !name.partialDemangle(function.getName().str().c_str()) && name.isCtorOrDtor();
}

/// Whether the pointer is what `new` has returned, goes through its elements, or is a constructor's
/// `this`. All that the user writes after `new` reaches the memory through a variable.
bool isBeingMade(Value* base) {
    if (const auto* call = dyn_cast<CallBase>(base)) {
        return call->getCalledOperand()->getName().starts_with("_Zn");
    }
    if (const auto* element = dyn_cast<PHINode>(base)) {
        Value* first = baseOf(element->getIncomingValue(0));
        return isa<CallBase>(first) && isBeingMade(first);
    }
    return isa<LoadInst>(base) && sourceNameOf(base) == "this" &&
           isConstructor(*cast<LoadInst>(base)->getFunction());
}

/// The addresses that an instruction reads or writes, or returns as a reference to an element.
SmallVector<Value*, 2> addressesOf(Instruction& instruction) {
    if (const std::optional<BulkCall> bulk = asBulkCall(instruction)) {
        // Of these, only the copy of one struct is an access to one element.
        return bulk->from != nullptr && isa<Constant>(bulk->length)
                   ? SmallVector<Value*, 2>{bulk->to, bulk->from}
                   : SmallVector<Value*, 2>();
    }
    const bool returnsReference =
        isa<ReturnInst>(instruction) &&
        instruction.getFunction()->getAttributes().getRetDereferenceableBytes() != 0;
    Value* address =
        returnsReference ? instruction.getOperand(0) : getLoadStorePointerOperand(&instruction);
    return address != nullptr && !isa<AllocaInst>(address) ? SmallVector<Value*, 2>{address}
                                                           : SmallVector<Value*, 2>();
}

class HostSide {
public:
    explicit HostSide(Module& module) : m_tools(module) {}

    std::vector<Function*> run() {
        NvccRefusals refusals(m_tools);
        refusals.takeMarkers();
        foldWarpSize(m_tools.module);
        describeGlobals();
        for (Function& function : m_tools.module) {
            if (function.getSubprogram() != nullptr && !function.isDeclaration() &&
                !function.getName().contains("__device_stub__")) {
                instrument(function);
            }
        }
        watchHostWaits(m_tools);
        stageLaunches(m_tools);
        m_tools.registerAtStart("__sv_add_variable", m_variables);
        refusals.registerAll();
        return prepareHostLoops(m_tools);
    }

private:
    void describeGlobals() {
        Module& module = m_tools.module;
        std::vector<std::pair<GlobalVariable*, Constant*>> inlineVariables;
        for (GlobalVariable* global : to_vector(make_pointer_range(module.globals()))) {
            SmallVector<DIGlobalVariableExpression*> debug;
            global->getDebugInfo(debug);
            const std::string symbol = global->getName().str();
            Type* type = global->getValueType();
            if (global->getSection() == managedSection) {
                global->replaceAllUsesWith(
                    module.getOrInsertGlobal((devicePrefix + symbol).str(), type));
            } else if (global->isThreadLocal()) {
                continue;
            } else if (global->isDeclaration()) {
                if (hasOtherUnits() && holdsArray(type) && !global->getName().starts_with("_ZT") &&
                    !global->getName().starts_with("_ZSt")) {
                    m_watched.insert(global);
                }
            } else if (isa<UndefValue>(global->getInitializer())) {
                m_watched.insert(m_tools.pad(*global)); // the stand-in of a device variable
            } else if (!debug.empty() && !debug[0]->getVariable()->getName().empty() &&
                       isUserFile(debug[0]->getVariable()->getFilename()) && holdsArray(type)) {
                GlobalVariable* padded = m_tools.pad(*global);
                m_watched.insert(padded);
                Constant* variable = m_tools.variable(padded, symbol, type, VariableKind::Host);
                if (padded->hasComdat() && hasOtherUnits()) {
                    inlineVariables.emplace_back(padded, variable);
                } else {
                    m_variables.push_back(variable);
                }
            }
        }
        // Several units may define an inline variable, and the program has only one.
        for (const auto& [global, variable] : inlineVariables) {
            m_tools.registerAtStart("__sv_add_variable", {variable}, global);
        }
    }

    void instrument(Function& function) {
        const auto all = to_vector(make_pointer_range(instructions(function)));
        m_inUserCode = isUserFile(function.getSubprogram()->getFilename());
        m_strides.clear();
        if (m_inUserCode) {
            findStrides(function, all);
            watchArrays(function, all);
        }
        for (Instruction* instruction : all) {
            if (auto* load = dyn_cast<LoadInst>(instruction)) {
                visitLoad(*load);
            } else if (auto* store = dyn_cast<StoreInst>(instruction)) {
                hook(*store, store->getOperandUse(1), store->getValueOperand()->getType(),
                     "__sv_host_store", storeFlags(store->getPointerOperand()));
            } else if (const std::optional<BulkCall> bulk = asBulkCall(*instruction)) {
                visitBulk(*instruction, *bulk);
            } else if (auto* call = dyn_cast<CallBase>(instruction)) {
                visitCall(*call);
            } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) {
                hook(*instruction, instruction->getOperandUse(0),
                     instruction->getOperand(1)->getType(), "__sv_host_store", 0);
            }
        }
    }

    /// This comes before any hook, which would stand between an address and its index.
    void findStrides(Function& function, ArrayRef<Instruction*> all) {
        const HostFlow flow(function);
        for (Instruction* instruction : all) {
            for (Value* address : addressesOf(*instruction)) {
                IRBuilder<> builder(instruction);
                Value* strides = stridesOf(builder, termsOf(address, &flow));
                if (strides != nullptr && isa<ReturnInst>(instruction)) {
                    m_tools.call(builder, "__sv_host_index", m_tools.voidType,
                                 {address, m_tools.hostSite(*instruction), strides});
                } else if (strides != nullptr) {
                    m_strides[{instruction, address}] = strides;
                }
            }
        }
    }

    [[nodiscard]] Value* stridesAt(Instruction& access, Value* address) const {
        Value* strides = m_strides.lookup({&access, address});
        return strides != nullptr ? strides : m_tools.word(0);
    }

    [[nodiscard]] std::uint32_t storeFlags(Value* address) const {
        return m_inUserCode && isBeingMade(baseOf(address)) ? siteInitialises : 0;
    }

    void watchArrays(Function& function, ArrayRef<Instruction*> all) {
        Value* frame = nullptr;
        for (Instruction* instruction : all) {
            auto* local = dyn_cast<AllocaInst>(instruction);
            if (local == nullptr ||
                (!local->isArrayAllocation() && !holdsArray(local->getAllocatedType()))) {
                continue;
            }
            if (frame == nullptr) {
                IRBuilder<> entry(&function.getEntryBlock().front());
                frame = entry.CreateIntrinsic(Intrinsic::frameaddress, {m_tools.pointerType},
                                              {entry.getInt32(0)});
            }
            IRBuilder<> builder(local);
            Value* bytes = builder.CreateMul(
                builder.CreateZExtOrTrunc(local->getArraySize(), m_tools.wordType),
                m_tools.word(m_tools.sizeOf(local->getAllocatedType())));
            local->setAllocatedType(builder.getInt8Ty());
            local->setOperand(0, builder.CreateAdd(bytes, m_tools.word(variablePadBytes)));
            builder.SetInsertPoint(local->getNextNode());
            m_tools.call(builder, "__sv_stack_enter", m_tools.voidType, {local, bytes});
            m_watched.insert(local);
            if (!isa<Constant>(bytes)) {
                keepAddress(builder, *local);
            }
        }
        for (Instruction* instruction : all) {
            if (frame != nullptr && isa<ReturnInst, ResumeInst>(instruction)) {
                IRBuilder<> builder(instruction);
                m_tools.call(builder, "__sv_stack_leave", m_tools.voidType, {frame});
            }
        }
    }

    /// DWARF would know a VLA's address only for as long as it happens to stay in a register.
    void keepAddress(IRBuilder<>& builder, AllocaInst& array) {
        AllocaInst* slot = IRBuilder<>(&array.getFunction()->getEntryBlock().front())
                               .CreateAlloca(m_tools.pointerType);
        builder.CreateStore(&array, slot);
        DIBuilder debug(m_tools.module);
        replaceDbgDeclare(&array, slot, debug, DIExpression::DerefBefore, 0);
    }

    [[nodiscard]] bool needsHook(Value* address) const {
        Value* base = baseOf(address);
        if (const auto* global = dyn_cast<GlobalVariable>(base);
            global != nullptr && global->getName().starts_with(devicePrefix)) {
            return true;
        }
        return m_watched.contains(base) || !isa<AllocaInst, GlobalValue>(base);
    }

    void hook(Instruction& access, Use& address, Type* type, StringRef name, std::uint32_t flags) {
        if (needsHook(address)) {
            IRBuilder<> builder(&access);
            const std::uint64_t bytes =
                m_tools.module.getDataLayout().getTypeStoreSize(type).getFixedValue();
            address.set(m_tools.call(
                builder, name, m_tools.pointerType,
                {address, baseOf(address),
                 m_tools.hostSite(access, bytes, flags | (access.isVolatile() ? siteVolatile : 0)),
                 stridesAt(access, address)}));
        }
    }

    void visitLoad(LoadInst& load) {
        // Most of a container's loads fetch its own pointers, and say nothing new.
        if (!m_inUserCode && load.getType()->isPointerTy()) {
            return;
        }
        auto* store = load.hasOneUse() ? dyn_cast<StoreInst>(*load.user_begin()) : nullptr;
        const bool copied = store != nullptr && store->getValueOperand() == &load &&
                            needsHook(store->getPointerOperand());
        hook(load, load.getOperandUse(0), load.getType(), "__sv_host_load",
             copied ? siteOpaque : 0);
    }

    void visitBulk(Instruction& call, const BulkCall& bulk) {
        if (!needsHook(bulk.to) && (bulk.from == nullptr || !needsHook(bulk.from))) {
            return;
        }
        IRBuilder<> builder(&call);
        SmallVector<Value*> arguments{bulk.to, baseOf(bulk.to),
                                      m_tools.hostSite(call, 0, storeFlags(bulk.to))};
        if (bulk.from != nullptr) {
            arguments.append({bulk.from, baseOf(bulk.from), m_tools.hostSite(call)});
        } else {
            arguments.push_back(builder.CreateZExt(bulk.byte, m_tools.wordType));
        }
        arguments.push_back(builder.CreateZExt(bulk.length, m_tools.wordType));
        if (bulk.from != nullptr) {
            arguments.append({stridesAt(call, bulk.to), stridesAt(call, bulk.from)});
        }
        m_tools.call(builder, bulk.from != nullptr ? "__sv_host_copy" : "__sv_host_fill",
                     m_tools.voidType, arguments);
        if (!call.use_empty()) {
            call.replaceAllUsesWith(bulk.to);
        }
        call.eraseFromParent();
    }

    /// Checks the bytes that the usual functions for saving and comparing results read. Returns
    /// false for any other function.
    bool checkLibraryReads(IRBuilder<>& builder, CallBase& call, StringRef name) {
        const auto reads = [&](unsigned argument, Value* bytes) {
            Value* address = call.getArgOperand(argument);
            m_tools.call(builder, "__sv_host_read", m_tools.voidType,
                         {address, baseOf(address), m_tools.hostSite(call), bytes});
            return true;
        };
        if (name == "fwrite" && call.arg_size() == 4) {
            return reads(0, builder.CreateMul(call.getArgOperand(1), call.getArgOperand(2)));
        }
        if ((name == "write" || name == "_ZNSo5writeEPKcl") &&
            call.arg_size() == 3) { // std::ostream::write
            return reads(1, call.getArgOperand(2));
        }
        if (name == "memcmp" && call.arg_size() == 3) {
            return reads(0, call.getArgOperand(2)) && reads(1, call.getArgOperand(2));
        }
        return name == "puts" && call.arg_size() == 1 && reads(0, m_tools.word(1));
    }

    /// Tells the hooks which line the stores of a library's template, such as std::fill, are for.
    void announceCaller(CallBase& call, const Function& callee) {
        const DILocation* location = userLocation(call);
        if (!m_inUserCode || location == nullptr || callee.getSubprogram() == nullptr ||
            isUserFile(callee.getSubprogram()->getFilename()) || isElementAccess(call) ||
            callee.getName().starts_with("_ZNK")) {
            return;
        }
        Constant*& site = m_callers[{location->getFile(), location->getLine()}];
        site = site != nullptr ? site : m_tools.hostSite(call);
        IRBuilder<>(&call).CreateStore(
            site, m_tools.module.getOrInsertGlobal("__sv_host_caller", m_tools.pointerType));
    }

    /// How many bytes the usual functions for input store at this argument, or null if that is not
    /// known. Of a number that is read, only the first byte is known.
    Value* inputBytes(IRBuilder<>& builder, CallBase& call, unsigned argument) const {
        const StringRef name = call.getCalledOperand()->getName();
        if (name == "fread" && call.arg_size() == 4 && argument == 0) {
            return builder.CreateMul(call.getArgOperand(1), call.getArgOperand(2));
        }
        if ((name == "read" || name == "_ZNSi4readEPcl") && call.arg_size() == 3 && argument == 1) {
            return call.getArgOperand(2); // the second is std::istream::read
        }
        const bool scanned =
            name.ends_with("scanf") && argument >= call.getFunctionType()->getNumParams();
        return scanned || (name.starts_with("_ZNSirsER") && argument == 1) ? m_tools.word(1)
                                                                           : nullptr;
    }

    /// A library may write through any pointer that it is given, and no hook would see that.
    void visitCall(CallBase& call) {
        const Function* callee = call.getCalledFunction();
        if (callee == nullptr) {
            return;
        }
        if (!callee->isDeclaration()) {
            announceCaller(call, *callee);
            return;
        }
        const StringRef name = callee->getName();
        IRBuilder<> builder(&call);
        // Arrays also end with the scope of a VLA, and with the frames that an exception has left.
        if (callee->getIntrinsicID() == Intrinsic::stackrestore || name == "__cxa_begin_catch") {
            m_tools.call(
                builder, "__sv_stack_leave", m_tools.voidType,
                {callee->isIntrinsic() ? call.getArgOperand(0) : builder.CreateStackSave()});
        }
        if (checkLibraryReads(builder, call, name) || callee->isIntrinsic() ||
            name.starts_with("cuda") || name.starts_with("__cuda") || name.starts_with("_Zd") ||
            is_contained({"free", "realloc", "printf", "fprintf"}, name)) {
            return;
        }
        for (const Use& argument : call.args()) {
            if (!argument->getType()->isPointerTy() || isa<ConstantPointerNull>(argument) ||
                !needsHook(argument)) {
                continue;
            }
            m_tools.call(builder, "__sv_host_escape", m_tools.voidType, {argument});
            if (Value* bytes = inputBytes(builder, call, argument.getOperandNo())) {
                m_tools.call(builder, "__sv_host_input", m_tools.voidType,
                             {argument, m_tools.hostSite(call), bytes});
            }
        }
    }

    Instrumenter m_tools;
    std::vector<Constant*> m_variables;
    SmallPtrSet<Value*, 16> m_watched;
    /// A site for each line that calls a library's template.
    DenseMap<std::pair<const DIFile*, unsigned>, Constant*> m_callers;
    /// These two are of the function that is being instrumented.
    DenseMap<std::pair<Instruction*, Value*>, Value*> m_strides;
    bool m_inUserCode = false;
};

} // namespace

std::vector<Function*> instrumentHost(Module& module) {
    return HostSide(module).run();
}

} // namespace strideview::runtime
