// What nvcc 13 refuses in device code and clang lets pass. Each rule leaves out the forms that nvcc
// accepts, and those that the code does not tell apart from them.

#include "core/runtime/pass/nvcc_rules.h"

#include "core/runtime/pass/declarations.h"
#include "core/runtime/pass/device_variables.h"
#include "core/runtime/pass/units.h"

#include <cstdlib>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

const DIGlobalVariable* descriptionOf(const GlobalVariable& global) {
    SmallVector<DIGlobalVariableExpression*> debug;
    global.getDebugInfo(debug);
    return debug.empty() ? nullptr : debug[0]->getVariable();
}

template <class Described>
NvccRefusals::Line lineOf(const Described* described) {
    return described != nullptr ? NvccRefusals::Line{described->getFilename(), described->getLine()}
                                : NvccRefusals::Line();
}

/// nvcc lets the device call lambdas, and the members that the compiler writes. Those that a class
/// declares with `= default` cannot be told from written ones, so all of their kind are taken.
bool mayBeImplicit(const DISubprogram& function, StringRef name) {
    const auto* owner = dyn_cast_or_null<DICompositeType>(function.getScope());
    if (owner == nullptr) {
        return false;
    }
    // These are the result, `this`, and the parameters.
    const DITypeRefArray types = function.getType()->getTypeArray();
    const bool takesObject =
        types.size() == 3 && types[2] != nullptr &&
        is_contained({dwarf::DW_TAG_reference_type, dwarf::DW_TAG_rvalue_reference_type},
                     types[2]->getTag());
    const bool constructs = owner->getName().split('<').first == name;
    return owner->getName().empty() || function.isArtificial() || name.starts_with("~") ||
           name == "operator=" || (constructs && (types.size() < 3 || takesObject));
}

/// The name with its namespaces and classes, but without their template arguments.
std::string scopedNameOf(const DISubprogram& function, StringRef name) {
    std::string scoped = name.str();
    for (const DIScope* scope = function.getScope(); isa_and_present<DINamespace, DIType>(scope);
         scope = scope->getScope()) {
        if (!scope->getName().starts_with("__") || isa<DIType>(scope)) {
            scoped.insert(0, (scope->getName().split('<').first + "::").str());
        }
    }
    return scoped;
}

/// Clang takes every constexpr function for a device function too, and nvcc none, unless it is
/// given
/// --expt-relaxed-constexpr.
void checkCall(const CallBase& call, NvccRefusals& refusals) {
    const Function* callee = call.getCalledFunction();
    const DISubprogram* described = callee != nullptr ? callee->getSubprogram() : nullptr;
    // Clang brings a std::min and a std::max of its own for the device.
    if (described == nullptr || (declaredForDevice(*callee) &&
                                 !described->getFilename().ends_with("cuda_wrappers/algorithm"))) {
        return;
    }
    const std::string name = plainNameOf(*callee);
    const StringRef file = described->getFilename();
    static const bool relaxed = std::getenv("STRIDEVIEW_RELAXED_CONSTEXPR") != nullptr;
    if (relaxed || mayBeImplicit(*described, name)) {
        return;
    }
    const std::string scoped = scopedNameOf(*described, name);
    if (isUserFile(file)) {
        refusals.add(RefusalReason::HostConstexprFunction, call, name, lineOf(described));
    } else if (file.ends_with("/cmath")) {
        // The templates are for integers and mixed types, which CUDA's own overloads leave out.
        if (described->getName().contains('<') && name != "pow" && name != "copysign") {
            refusals.add(RefusalReason::MathsArgument, call, name, {});
        }
    } else if (StringRef(scoped).starts_with("std::") && !file.ends_with("/initializer_list") &&
               !file.ends_with("/std_abs.h") && name != "move" && name != "forward") {
        refusals.add(RefusalReason::LibraryFunction, call, scoped, {});
    }
}

/// Whether it is a const variable of the host's, of which clang has given the device a copy.
bool isHostConstant(const GlobalVariable& global) {
    const DIGlobalVariable* described = descriptionOf(global);
    return global.isConstant() && !declaredForDevice(global) && described != nullptr &&
           !described->getName().empty() && isUserFile(described->getFilename()) &&
           !isa_and_present<DILocalScope>(described->getScope());
}

/// nvcc lets the device have a constant's value, but not its address.
bool needsAddress(const Instruction& instruction) {
    if (const auto* element = dyn_cast<GetElementPtrInst>(&instruction)) {
        return !element->hasAllConstantIndices();
    }
    if (const auto* call = dyn_cast<CallBase>(&instruction)) {
        const Function* callee = call->getCalledFunction();
        return callee != nullptr && !call->hasByValArgument() && declaredForDevice(*callee) &&
               (callee->isDeclaration() ? callee->getName() == "printf"
                                        : isUserFile(lineOf(callee->getSubprogram()).file));
    }
    return false;
}

/// nvcc refuses a new value for a whole __constant__ variable, but not for an element or a member.
bool assignsConstantByName(const StoreInst& store) {
    const auto* global = dyn_cast<GlobalVariable>(store.getPointerOperand());
    return global != nullptr && declaredConstant(*global) &&
           global->getValueType() == store.getValueOperand()->getType();
}

void checkVariables(Instruction& instruction, NvccRefusals& refusals) {
    if (const auto* local = dyn_cast<AllocaInst>(&instruction);
        local != nullptr && !isa<Constant>(local->getArraySize()) &&
        local->getName().starts_with("vla")) {
        refusals.add(RefusalReason::VariableLengthArray, instruction, "", {});
    }
    if (auto* store = dyn_cast<StoreInst>(&instruction);
        store != nullptr && assignsConstantByName(*store)) {
        const auto& global = cast<GlobalVariable>(*store->getPointerOperand());
        store->setMetadata(refusedStore, MDNode::get(store->getContext(), {}));
        refusals.add(RefusalReason::ConstantAssigned, instruction, plainNameOf(global),
                     lineOf(descriptionOf(global)));
    }
    if (!needsAddress(instruction)) {
        return;
    }
    for (Value* operand : instruction.operands()) {
        const auto* global = dyn_cast<GlobalVariable>(baseOf(operand));
        if (global == nullptr) {
            continue;
        }
        // Clang reads a constexpr array from a copy, which says nothing of its declaration.
        if (StringRef symbol = global->getName();
            symbol.consume_back(".const") && !symbol.starts_with("_ZZ")) {
            const std::string qualified = demangle(symbol);
            refusals.add(RefusalReason::HostConstexprArray, instruction,
                         qualified.substr(qualified.rfind(':') + 1), {});
        } else if (isHostConstant(*global)) {
            refusals.add(RefusalReason::HostConstant, instruction, plainNameOf(*global),
                         lineOf(descriptionOf(*global)));
        }
    }
}

/// How a shared variable is used. nvcc drops one that is never read, and turns one whose indices
/// are all constant into single values.
struct SharedUse {
    bool read = false;
    bool indexed = false;

    void follow(const Value& address) {
        for (const User* user : address.users()) {
            if (const auto* element = dyn_cast<GEPOperator>(user)) {
                indexed = indexed || !element->hasAllConstantIndices();
                follow(*element);
            } else if (const auto* load = dyn_cast<LoadInst>(user)) {
                read = read || load->isVolatile() || !isDropped(*load);
                indexed = indexed || load->isVolatile();
            } else if (const auto* copy = dyn_cast<MemTransferInst>(user)) {
                read = read || copy->getRawSource() == &address;
            } else if (const auto* call = dyn_cast<CallBase>(user)) {
                read = read || (!isa<MemIntrinsic>(call) && !call->use_empty());
            }
        }
    }

    /// Whether the value only goes into a variable that nothing reads.
    static bool isDropped(const LoadInst& load) {
        return all_of(load.users(), [](const User* user) {
            const auto* store = dyn_cast<StoreInst>(user);
            return store != nullptr && isa<AllocaInst>(store->getPointerOperand()) &&
                   all_of(store->getPointerOperand()->users(), IsaPred<StoreInst>);
        });
    }
};

void checkKernel(const Function& kernel, NvccRefusals& refusals) {
    constexpr std::uint64_t mostParameterBytes = 32764;
    constexpr std::uint64_t mostStaticSharedBytes = 49152;
    const DataLayout& layout = kernel.getParent()->getDataLayout();
    const NvccRefusals::Line line = lineOf(kernel.getSubprogram());
    std::uint64_t bytes = 0;
    for (const Argument& parameter : kernel.args()) {
        bytes += layout.getTypeAllocSize(parameter.hasByValAttr() ? parameter.getParamByValType()
                                                                  : parameter.getType());
    }
    if (bytes > mostParameterBytes) {
        refusals.add(RefusalReason::ParametersTooLarge, line, plainNameOf(kernel), {}, bytes);
    }

    bytes = 0;
    const GlobalVariable* largest = nullptr;
    const auto sizeOf = [&](const GlobalVariable& global) {
        return layout.getTypeAllocSize(global.getValueType()).getFixedValue();
    };
    for (const GlobalVariable* global : variablesReachedFrom(kernel)) {
        SharedUse use;
        if (global->hasInitializer() && isa<UndefValue>(global->getInitializer())) {
            use.follow(*global);
        }
        if (use.read && use.indexed) {
            bytes += sizeOf(*global);
            largest = largest == nullptr || sizeOf(*global) > sizeOf(*largest) ? global : largest;
        }
    }
    if (bytes > mostStaticSharedBytes) {
        refusals.add(RefusalReason::TooMuchSharedMemory, lineOf(descriptionOf(*largest)),
                     plainNameOf(kernel), line, bytes);
    }
}

/// Each unit has constant memory of its own.
void checkConstantMemory(const Module& module, NvccRefusals& refusals) {
    constexpr std::uint64_t mostConstantBytes = 65536;
    struct Use {
        std::uint64_t bytes = 0;
        std::uint64_t largestBytes = 0;
        const GlobalVariable* largest = nullptr;
    };
    MapVector<StringRef, Use> units;
    for (const GlobalVariable& global : module.globals()) {
        if (declaredConstant(global) && !global.isDeclaration()) {
            const std::uint64_t size =
                module.getDataLayout().getTypeAllocSize(global.getValueType());
            Use& use = units[global.getName().substr(withoutUnit(global.getName()).size())];
            use.bytes += size;
            use.largest = size > use.largestBytes ? &global : use.largest;
            use.largestBytes = std::max(use.largestBytes, size);
        }
    }
    for (const Use& use : make_second_range(units)) {
        if (use.bytes > mostConstantBytes) {
            refusals.add(RefusalReason::TooMuchConstantMemory, lineOf(descriptionOf(*use.largest)),
                         plainNameOf(*use.largest), {}, use.bytes);
        }
    }
}

} // namespace

void findDeviceRefusals(Module& module, NvccRefusals& refusals) {
    checkConstantMemory(module, refusals);
    for (Function& function : module) {
        const bool deviceOnly = runsOnlyOnDevice(function);
        if (function.isDeclaration() || (!deviceOnly && !declaredForDevice(function))) {
            continue;
        }
        if (isKernel(function)) {
            checkKernel(function, refusals);
        }
        for (Instruction& instruction : instructions(function)) {
            // What has been inlined is under the rules of the function that it came from.
            const DILocation* location = instruction.getDebugLoc().get();
            if (location == nullptr || location->getInlinedAt() != nullptr) {
                continue;
            }
            checkVariables(instruction, refusals);
            // In a __host__ __device__ function, nvcc only warns of a call.
            if (const auto* call = dyn_cast<CallBase>(&instruction);
                call != nullptr && deviceOnly) {
                checkCall(*call, refusals);
            }
        }
    }
}

} // namespace strideview::runtime
