#include "core/runtime/pass/instrumenter.h"

#include "core/runtime/host_site.h"
#include "core/runtime/pass/units.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace strideview::runtime {

using namespace llvm;

const DILocation* userLocation(const Instruction& at) {
    const DILocation* location = at.getDebugLoc().get();
    while (location != nullptr && !isUserFile(location->getFilename())) {
        location = location->getInlinedAt();
    }
    return location;
}

Instruction* firstAfterLocals(Function& function) {
    const auto isLocal = [](const Instruction& instruction) {
        const auto* local = dyn_cast<AllocaInst>(&instruction);
        return local != nullptr && local->isStaticAlloca();
    };
    BasicBlock& entry = function.getEntryBlock();
    Instruction& first = *find_if_not(entry, isLocal);
    for (Instruction& later : make_early_inc_range(make_range(first.getIterator(), entry.end()))) {
        if (isLocal(later)) {
            later.moveBefore(&first);
        }
    }
    return &first;
}

Instrumenter::Instrumenter(Module& instrumented)
    : module(instrumented),
      pointerType(PointerType::getUnqual(module.getContext())),
      wordType(Type::getInt64Ty(module.getContext())),
      voidType(Type::getVoidTy(module.getContext())) {}

CallInst* Instrumenter::call(IRBuilder<>& builder, StringRef hook, Type* result,
                             ArrayRef<Value*> arguments) {
    SmallVector<Type*> types;
    for (const Value* argument : arguments) {
        types.push_back(argument->getType());
    }
    return builder.CreateCall(
        module.getOrInsertFunction(hook, FunctionType::get(result, types, false)), arguments);
}

Constant* Instrumenter::word(std::uint64_t value) const {
    return ConstantInt::get(wordType, value);
}

std::uint64_t Instrumenter::sizeOf(Type* type) const {
    return module.getDataLayout().getTypeAllocSize(type).getFixedValue();
}

Constant* Instrumenter::text(StringRef value) {
    Constant*& known = m_texts[value];
    if (known == nullptr) {
        known = data({ConstantDataArray::getString(module.getContext(), value)});
    }
    return known;
}

GlobalVariable* Instrumenter::data(ArrayRef<Constant*> fields) {
    Constant* value = ConstantStruct::getAnon(fields);
    auto* global =
        new GlobalVariable(module, value->getType(), false, GlobalValue::PrivateLinkage, value);
    global->setAlignment(Align(8));
    return global;
}

Constant* Instrumenter::siteValue(const Instruction& at, std::uint64_t bytes, Align alignment,
                                  std::uint32_t flags) {
    const DILocation* location = userLocation(at);
    const auto half = [this](std::uint64_t value) {
        return ConstantInt::get(Type::getInt32Ty(module.getContext()), value);
    };
    return ConstantStruct::getAnon({location != nullptr ? text(location->getFilename())
                                                        : ConstantPointerNull::get(pointerType),
                                    half(location != nullptr ? location->getLine() : 0),
                                    half(bytes), half(alignment.value()), half(flags),
                                    half(++m_siteCount)});
}

Constant* Instrumenter::site(const Instruction& at, std::uint64_t bytes, Align alignment,
                             std::uint32_t flags) {
    return data({siteValue(at, bytes, alignment, flags)});
}

Constant* Instrumenter::hostSite(const Instruction& at, std::uint64_t bytes, std::uint32_t flags) {
    Type* rest = ArrayType::get(wordType, (sizeof(HostSite) - offsetof(HostSite, sourceName)) / 8);
    return data({ConstantPointerNull::get(pointerType), siteValue(at, bytes, Align(), flags),
                 Constant::getNullValue(rest)});
}

GlobalVariable* Instrumenter::deviceSite(const Instruction& at, std::uint64_t bytes,
                                         Align alignment, std::uint32_t flags) {
    Type* rest = ArrayType::get(wordType, (sizeof(DeviceSite) - sizeof(void*)) / 8);
    GlobalVariable* global =
        data({site(at, bytes, alignment, flags), Constant::getNullValue(rest)});
    global->setThreadLocalMode(GlobalValue::LocalExecTLSModel);
    return global;
}

Constant* Instrumenter::variable(Constant* address, StringRef symbol, Type* type, VariableKind kind,
                                 bool isUnsigned) {
    Type* element = type;
    std::uint64_t columns = 0;
    for (; element->isArrayTy(); element = element->getArrayElementType()) {
        columns = element != type ? element->getArrayNumElements() : 0;
    }
    const char letter = element->isFloatingPointTy() ? 'f'
                        : !element->isIntegerTy()    ? '\0'
                        : isUnsigned                 ? 'u'
                                                     : 'i';
    const std::string qualified = demangle(withoutUnit(symbol));
    LLVMContext& context = module.getContext();
    return data({address, text(symbol), text(StringRef(qualified).substr(qualified.rfind(':') + 1)),
                 word(sizeOf(type)), word(columns),
                 ConstantInt::get(Type::getInt32Ty(context), sizeOf(element)),
                 ConstantInt::get(Type::getInt8Ty(context), letter),
                 ConstantInt::get(Type::getInt8Ty(context), static_cast<std::uint64_t>(kind))});
}

GlobalVariable* Instrumenter::pad(GlobalVariable& global) {
    Type* padding = ArrayType::get(Type::getInt8Ty(module.getContext()), variablePadBytes);
    Constant* first = isa<UndefValue>(global.getInitializer())
                          ? Constant::getNullValue(global.getValueType())
                          : global.getInitializer();
    Constant* value = ConstantStruct::getAnon({first, Constant::getNullValue(padding)});
    auto* padded = new GlobalVariable(module, value->getType(), global.isConstant(),
                                      global.getLinkage(), value, "", &global);
    padded->copyAttributesFrom(&global);
    padded->setComdat(global.getComdat());
    padded->copyMetadata(&global, 0);
    padded->takeName(&global);
    global.replaceAllUsesWith(padded);
    global.eraseFromParent();
    return padded;
}

void Instrumenter::registerAtStart(StringRef hook, ArrayRef<Constant*> entries,
                                   GlobalVariable* keptWith) {
    Function* start = Function::Create(FunctionType::get(voidType, false),
                                       GlobalValue::InternalLinkage, "strideview.register", module);
    IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", start));
    for (Constant* entry : entries) {
        call(builder, hook, voidType, {entry});
    }
    builder.CreateRetVoid();
    start->setComdat(keptWith != nullptr ? keptWith->getComdat() : nullptr);
    appendToGlobalCtors(module, start, 1, keptWith);
}

void Instrumenter::refuse(const Instruction& at, StringRef feature) {
    const DILocation* location = userLocation(at);
    const std::string place = location == nullptr
                                  ? ""
                                  : (location->getFilename() + ":" + Twine(location->getLine()) +
                                     ":" + Twine(location->getColumn()) + ": ")
                                        .str();
    errs() << place << "error: Strideview lacks: " << feature << "\n";
    module.getContext().emitError("the program uses a feature that is not supported");
}

bool isUserFile(StringRef name) {
    return !name.empty() && !name.starts_with("/");
}

StringRef builtinNameOf(const Value& variable) {
    StringRef name = variable.getName();
    return name.consume_front("\01__sv_") || name.consume_front("__sv_") ? name : "";
}

Value* baseOf(Value* address) {
    return getUnderlyingObject(address, 0);
}

std::optional<BulkCall> asBulkCall(Instruction& instruction) {
    auto* call = dyn_cast<CallInst>(&instruction);
    const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee == nullptr || !callee->isDeclaration() || call->arg_size() < 3) {
        return std::nullopt;
    }
    const bool fills = isa<MemSetInst>(call) || callee->getName() == "memset";
    if (!fills && !isa<MemTransferInst>(call) && callee->getName() != "memcpy" &&
        callee->getName() != "memmove") {
        return std::nullopt;
    }
    Value* second = call->getArgOperand(1);
    return BulkCall{call->getArgOperand(0),
                    fills ? nullptr : second,
                    fills ? second : nullptr,
                    call->getArgOperand(2),
                    call->getParamAlign(0).valueOrOne(),
                    call->getParamAlign(1).valueOrOne()};
}

} // namespace strideview::runtime
