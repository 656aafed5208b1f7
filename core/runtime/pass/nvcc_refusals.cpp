// The list of what nvcc would refuse, and the entries that the header and the build put on it.

#include "core/runtime/pass/declarations.h"
#include "core/runtime/pass/nvcc_rules.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// nvcc compiles such a call to nothing. Here it is a finding, and its result is 0.
void replaceHostCalls(Instrumenter& tools, Function& function, const StringSet<>& names) {
    for (Instruction& instruction : make_early_inc_range(instructions(function))) {
        auto* call = dyn_cast<CallInst>(&instruction);
        const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
        if (callee == nullptr || declaredForDevice(*callee) ||
            !names.contains(plainNameOf(*callee))) {
            continue;
        }
        IRBuilder<> builder(call);
        tools.call(builder, "__sv_call_host", tools.voidType,
                   {tools.call(builder, "__sv_site", tools.pointerType, {}),
                    builder.CreateGlobalString(plainNameOf(*callee))});
        if (!call->use_empty()) {
            call->replaceAllUsesWith(Constant::getNullValue(call->getType()));
        }
        call->eraseFromParent();
    }
}

/// Clang has compiled every function for the device. This keeps what the kernels and the device's
/// variables lead to.
void removeHostCode(Module& module) {
    for (GlobalObject& object : module.global_objects()) {
        if (object.isDeclaration() || object.getName().starts_with("llvm.")) {
            continue;
        }
        // isKernel() would be misled by the launches in the host's functions.
        const auto* function = dyn_cast<Function>(&object);
        const bool needed = function != nullptr ? function->doesNotRecurse() &&
                                                      function->getReturnType()->isVoidTy()
                                                : declaredForDevice(object);
        object.setComdat(nullptr);
        object.setLinkage(needed ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage);
    }
    for (GlobalAlias& alias : module.aliases()) {
        alias.setLinkage(GlobalValue::InternalLinkage);
    }
    ModuleAnalysisManager unused;
    GlobalDCEPass().run(module, unused);
}

} // namespace

void NvccRefusals::add(RefusalReason reason, Line line, StringRef subject, Line declared,
                       std::uint64_t bytes) {
    if (isUserFile(line.file) && line.number != 0) {
        m_entries.push_back({reason, line, subject.str(), declared, bytes});
    }
}

void NvccRefusals::add(RefusalReason reason, const Instruction& at, StringRef subject,
                       Line declared) {
    if (const DILocation* location = userLocation(at)) {
        add(reason, {location->getFilename(), location->getLine()}, subject, declared);
    }
}

void NvccRefusals::takeMarkers() {
    for (const auto& [name, reason] : {std::pair("__sv_no_overload", RefusalReason::NoOverload),
                                       std::pair("__sv_removed", RefusalReason::RemovedName)}) {
        Function* marker = m_tools.module.getFunction(name);
        while (marker != nullptr && !marker->use_empty()) {
            auto& call = cast<CallInst>(*marker->user_back());
            auto& text = cast<GlobalVariable>(*call.getArgOperand(0));
            if (StringRef subject; getConstantStringInfo(&text, subject)) {
                add(reason, call, subject, {});
            }
            call.eraseFromParent();
        }
    }
}

void NvccRefusals::registerAll() {
    stable_sort(m_entries, [](const Entry& first, const Entry& second) {
        return first.line.number < second.line.number;
    });
    std::vector<Constant*> entries;
    entries.reserve(m_entries.size());
    for (const Entry& entry : m_entries) {
        entries.push_back(m_tools.data(
            {m_tools.text(entry.line.file), m_tools.text(entry.subject),
             isUserFile(entry.declared.file) ? m_tools.text(entry.declared.file)
                                             : ConstantPointerNull::get(m_tools.pointerType),
             m_tools.word(entry.line.number), m_tools.word(entry.declared.number),
             m_tools.word(entry.bytes),
             ConstantInt::get(Type::getInt8Ty(m_tools.module.getContext()),
                              static_cast<std::uint64_t>(entry.reason))}));
    }
    if (!entries.empty()) {
        m_tools.registerAtStart("__sv_add_refusal", entries);
    }
}

void undoLeniencies(Instrumenter& tools, NvccRefusals& refusals) {
    // The refusals refer to its text.
    static const auto file = MemoryBuffer::getFile(lenienciesFile);
    if (!file) {
        return;
    }
    StringSet<> hostFunctions;
    for (const StringRef line : split((*file)->getBuffer(), '\n')) {
        const SmallVector<StringRef> fields(split(line, '\t'));
        std::uint8_t reason = 0;
        if (unsigned number = 0; fields.size() == 4 && !fields[0].getAsInteger(10, reason) &&
                                 !fields[2].getAsInteger(10, number)) {
            refusals.add(static_cast<RefusalReason>(reason), {fields[1], number}, fields[3], {});
        } else if (fields.size() == 2 && fields[0] == StringRef(hostCallField)) {
            hostFunctions.insert(fields[1]);
        }
    }
    if (hostFunctions.empty()) {
        return;
    }
    for (Function& function : tools.module) {
        if (!runsOnlyOnDevice(function)) {
            replaceHostCalls(tools, function, hostFunctions);
        }
    }
    removeHostCode(tools.module);
}

} // namespace strideview::runtime
