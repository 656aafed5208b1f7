#include "core/runtime/pass/units.h"

#include "core/runtime/pass/instrumenter.h"

#include <cstdlib>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

constexpr StringLiteral unitMark = ".unit";

/// The number of the unit that is being compiled. It is empty in a program of one file.
StringRef ownUnit() {
    return std::getenv("STRIDEVIEW_UNIT");
}

/// The numbers of the units that have device code.
SmallVector<StringRef> deviceUnits() {
    SmallVector<StringRef> units;
    SplitString(std::getenv("STRIDEVIEW_DEVICE_UNITS"), units);
    return units;
}

std::string partName(StringRef unit) {
    return ("device" + unit + ".bc").str();
}

/// As nvcc does by default, each unit keeps its own copy of all that it defines, be it static,
/// inline or from a header that several units include.
void markDefinitions(Module& module) {
    for (GlobalValue& value : module.global_values()) {
        if (value.isDeclarationForLinker() || value.hasPrivateLinkage() ||
            value.getName().starts_with("llvm.") || !builtinNameOf(value).empty()) {
            continue;
        }
        if (auto* object = dyn_cast<GlobalObject>(&value)) {
            object->setComdat(nullptr);
        }
        value.setName(value.getName() + unitMark + ownUnit());
    }
}

/// What a unit only declares is taken from the first one that defines it.
void resolveDeclarations(Module& module) {
    std::vector<GlobalValue*> declarations;
    for (GlobalValue& value : module.global_values()) {
        if (value.isDeclarationForLinker()) {
            declarations.push_back(&value);
        }
    }
    for (GlobalValue* declared : declarations) {
        for (const StringRef unit : deviceUnits()) {
            GlobalValue* defined =
                module.getNamedValue((declared->getName() + unitMark + unit).str());
            if (defined != nullptr && !defined->hasLocalLinkage()) {
                declared->replaceAllUsesWith(defined);
                declared->eraseFromParent();
                break;
            }
        }
    }
}

void writePart(Module& module) {
    std::error_code error;
    raw_fd_ostream file(partName(ownUnit()), error);
    if (!error) {
        WriteBitcodeToFile(module, file, true);
        file.close();
        error = file.error();
        file.clear_error();
    }
    if (error) {
        module.getContext().emitError("unable to write " + partName(ownUnit()) + ": " +
                                      error.message());
    }
}

/// The simulator finds a device variable by the name with which the host registers its stand-in.
/// Clang keeps the stand-in to its own unit, so an `extern` declaration needs an alias of it.
void shareStandIn(Instrumenter& tools, CallBase& registration) {
    StringRef name;
    auto* standIn = dyn_cast<GlobalVariable>(registration.getArgOperand(1));
    if (standIn == nullptr || !getConstantStringInfo(registration.getArgOperand(3), name)) {
        return;
    }
    registration.setArgOperand(3, tools.text((name + unitMark + ownUnit()).str()));
    if (standIn->hasLocalLinkage()) {
        const std::string symbol = standIn->getName().str();
        standIn->setName(symbol + unitMark);
        GlobalAlias::create(GlobalValue::WeakAnyLinkage, symbol, standIn);
    }
}

} // namespace

StringRef withoutUnit(StringRef symbol) {
    return symbol.substr(0, symbol.rfind(unitMark));
}

std::string hostObjectName() {
    return ("host" + ownUnit() + ".o").str();
}

bool hasOtherUnits() {
    return !ownUnit().empty();
}

bool joinDeviceUnits(Module& module) {
    if (!hasOtherUnits()) {
        return true;
    }
    markDefinitions(module);
    const SmallVector<StringRef> units = deviceUnits();
    if (ownUnit() != units.front()) {
        writePart(module);
        return false;
    }
    for (const StringRef unit : drop_begin(units)) {
        SMDiagnostic problem;
        std::unique_ptr<Module> part = parseIRFile(partName(unit), problem, module.getContext());
        if (!part || Linker::linkModules(module, std::move(part))) {
            module.getContext().emitError("unable to join " + partName(unit) + ": " +
                                          problem.getMessage());
            return false;
        }
    }
    resolveDeclarations(module);
    return true;
}

void exportManagedVariables(Module& module) {
    for (GlobalVariable& global : module.globals()) {
        const StringRef name = withoutUnit(global.getName());
        if (global.hasAttribute(managedSection) && module.getNamedValue(name) == nullptr) {
            GlobalAlias::create(GlobalValue::ExternalLinkage, name, &global);
        }
    }
}

void joinHostUnit(Module& module) {
    if (!hasOtherUnits()) {
        return;
    }
    for (GlobalObject& object : module.global_objects()) {
        StringRef name = object.getName();
        if (!name.consume_front(devicePrefix)) {
            continue;
        }
        // A kernel is named only by its stub, but a managed variable may be another unit's.
        const GlobalVariable* managed = module.getNamedGlobal(name);
        if (isa<Function>(object) || managed == nullptr || !managed->isDeclaration()) {
            object.setName(object.getName() + unitMark + ownUnit());
        }
    }
    if (Function* registers = module.getFunction("__cudaRegisterVar")) {
        Instrumenter tools(module);
        for (User* user : registers->users()) {
            shareStandIn(tools, cast<CallBase>(*user));
        }
    }
}

} // namespace strideview::runtime
