#include "core/runtime/pass/declarations.h"

#include "core/runtime/pass/device_variables.h"
#include "core/runtime/pass/units.h"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IntrinsicInst.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// An entry holds the annotated object, the annotation, its file and line, and its arguments.
void readAnnotation(const ConstantStruct& entry) {
    StringRef name;
    if (!getConstantStringInfo(entry.getOperand(1), name) || !name.starts_with("sv_")) {
        return;
    }
    std::string value;
    if (const auto* arguments = dyn_cast<GlobalVariable>(entry.getOperand(4))) {
        const auto* first =
            dyn_cast_or_null<ConstantInt>(arguments->getInitializer()->getAggregateElement(0U));
        value = first != nullptr ? std::to_string(first->getLimitedValue()) : "";
    }
    if (auto* function = dyn_cast<Function>(entry.getOperand(0))) {
        function->addFnAttr(name, value);
    } else if (auto* variable = dyn_cast<GlobalVariable>(entry.getOperand(0))) {
        variable->addAttribute(name);
    }
}

/// Programs also put __device__ on parameters and members, where it means nothing.
void removeAnnotationCalls(Function& intrinsic) {
    for (User* user : make_early_inc_range(intrinsic.users())) {
        auto* call = cast<CallInst>(user);
        if (!call->use_empty()) {
            call->replaceAllUsesWith(call->getArgOperand(0));
        }
        call->eraseFromParent();
    }
}

} // namespace

void readAnnotations(Module& module) {
    if (GlobalVariable* list = module.getNamedGlobal("llvm.global.annotations")) {
        for (const Use& entry : list->getInitializer()->operands()) {
            readAnnotation(cast<ConstantStruct>(*entry));
        }
        list->eraseFromParent();
    }
    for (Function& function : make_early_inc_range(module)) {
        function.removeDeadConstantUsers();
        if (function.getIntrinsicID() == Intrinsic::var_annotation ||
            function.getIntrinsicID() == Intrinsic::ptr_annotation) {
            removeAnnotationCalls(function);
        } else if (function.hasFnAttribute(Attribute::AlwaysInline) &&
                   function.isDefTriviallyDead()) {
            function.eraseFromParent(); // only its annotation has kept it
        }
    }
    for (GlobalVariable& global : make_early_inc_range(module.globals())) {
        global.removeDeadConstantUsers();
        if (global.getSection() == "llvm.metadata" && global.hasPrivateLinkage() &&
            global.use_empty()) {
            global.eraseFromParent();
        }
    }
}

bool declaredForDevice(const GlobalObject& object) {
    if (const auto* variable = dyn_cast<GlobalVariable>(&object)) {
        return variable->hasAttribute("sv_device") || declaredConstant(*variable) ||
               variable->getSection() == managedSection;
    }
    return cast<Function>(object).hasFnAttribute("sv_device");
}

bool declaredConstant(const GlobalVariable& variable) {
    return variable.hasAttribute("sv_constant");
}

bool runsOnlyOnDevice(const Function& function) {
    return isKernel(function) ||
           (declaredForDevice(function) && !function.hasFnAttribute("sv_host"));
}

std::uint64_t launchBoundOf(const Function& kernel) {
    std::uint64_t threads = 0;
    return kernel.getFnAttribute("sv_bounds").getValueAsString().getAsInteger(10, threads)
               ? 0
               : threads;
}

std::string plainNameOf(const GlobalValue& value) {
    StringRef name = withoutUnit(value.getName());
    name.consume_front(devicePrefix);
    const std::string symbol = name.str();
    if (ItaniumPartialDemangler parts;
        !parts.partialDemangle(symbol.c_str()) && parts.isFunction()) {
        const std::unique_ptr<char, decltype(&std::free)> base(
            parts.getFunctionBaseName(nullptr, nullptr), std::free);
        return base ? base.get() : symbol;
    }
    const std::string qualified = demangle(symbol);
    return qualified.substr(qualified.rfind(':') + 1);
}

void foldWarpSize(Module& module) {
    for (GlobalVariable& global : module.globals()) {
        if (builtinNameOf(global) != "warpSize") {
            continue;
        }
        Constant* lanes = ConstantInt::get(global.getValueType(), 32);
        for (User* user : to_vector(global.users())) {
            if (auto* load = dyn_cast<LoadInst>(user);
                load != nullptr && load->getType() == lanes->getType()) {
                replaceAndRecursivelySimplify(load, lanes);
            }
        }
        // What is left takes its address, as std::min does.
        global.setInitializer(lanes);
        global.setConstant(true);
        global.setExternallyInitialized(false);
        global.setLinkage(GlobalValue::InternalLinkage);
        if (global.use_empty()) {
            global.eraseFromParent();
        } else {
            global.addAttribute("sv_device");
            global.setName("warpSize");
        }
        return;
    }
}

} // namespace strideview::runtime
