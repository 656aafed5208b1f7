#include "core/runtime/pass/device_variables.h"

#include "core/runtime/pass/debug_types.h"
#include "core/runtime/pass/declarations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

SmallPtrSet<const Function*, 4> functionsUsing(const Value& value) {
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

VariableKind kindOf(const GlobalVariable& global) {
    if (isa<UndefValue>(global.getInitializer())) {
        return VariableKind::Shared; // only shared variables lack an initial value
    }
    if (global.getSection() == managedSection) {
        return VariableKind::Managed;
    }
    return global.isConstant() && !global.isExternallyInitialized() ? VariableKind::Literal
                                                                    : VariableKind::Device;
}

/// LLVM's types have no signs, so the debugging information is asked.
bool holdsUnsigned(const GlobalVariable& global) {
    SmallVector<DIGlobalVariableExpression*> debug;
    global.getDebugInfo(debug);
    const std::vector<TypeLeaf> leaves =
        leavesOf(debug.empty() ? nullptr : debug[0]->getVariable()->getType(), 1);
    return !leaves.empty() && !leaves[0].pointer &&
           is_contained(
               {ElementType::UInt8, ElementType::UInt16, ElementType::UInt32, ElementType::UInt64},
               leaves[0].type);
}

} // namespace

bool isKernel(const Function& function) {
    return function.doesNotRecurse() && function.getReturnType()->isVoidTy() &&
           none_of(function.users(), [](const User* user) { return isa<Instruction>(user); });
}

std::vector<const GlobalVariable*> variablesReachedFrom(const Function& function) {
    SetVector<const Constant*> reached;
    reached.insert(&function);
    std::vector<const GlobalVariable*> variables;
    for (std::size_t index = 0; index < reached.size(); ++index) {
        const auto reach = [&reached](const User& user) {
            for (const Value* operand : user.operands()) {
                if (isa<GlobalValue, ConstantExpr>(operand)) {
                    reached.insert(cast<Constant>(operand));
                }
            }
        };
        if (const auto* callee = dyn_cast<Function>(reached[index])) {
            for_each(instructions(*callee), reach);
        } else if (const auto* variable = dyn_cast<GlobalVariable>(reached[index])) {
            variables.push_back(variable);
        } else {
            reach(*reached[index]);
        }
    }
    return variables;
}

void giveDeviceName(GlobalObject& definition) {
    definition.setComdat(nullptr);
    definition.setLinkage(GlobalValue::ExternalLinkage);
    definition.setName(devicePrefix + definition.getName());
}

DeviceVariables::DeviceVariables(Instrumenter& tools) : m_tools(tools) {
    for (GlobalVariable* global : to_vector(make_pointer_range(tools.module.globals()))) {
        Type* type = global->getValueType();
        if (global->getName().starts_with("llvm.")) {
            continue;
        }
        if (!global->isDeclaration()) {
            addDefinition(*global);
        } else if (type->isArrayTy() && tools.sizeOf(type) == 0 &&
                   !global->getName().starts_with("_ZT")) {
            addDynamicShared(*global);
        }
    }
    for (Function& function : tools.module) {
        if (function.isDeclaration() && function.hasAddressTaken()) {
            m_libraryFunctions.push_back(&function);
        } else if (isKernel(function)) {
            std::uint64_t bytes = 0;
            for (const GlobalVariable* variable : variablesReachedFrom(function)) {
                bytes += m_sharedBytes.lookup(variable);
            }
            m_sharedBytes[&function] = bytes;
        }
    }
}

void DeviceVariables::addDefinition(GlobalVariable& global) {
    const std::string symbol = global.getName().str();
    const VariableKind kind = kindOf(global);
    Type* type = global.getValueType();
    GlobalVariable* padded = m_tools.pad(global);
    padded->setSection("");
    if (kind == VariableKind::Managed) {
        padded->addAttribute(managedSection);
    }
    padded->setConstant(kind == VariableKind::Literal);
    // Programs count on more than the type's alignment, and on a GPU they mostly get it.
    padded->setAlignment(std::max(padded->getAlign().valueOrOne(), Align(16)));
    giveDeviceName(*padded);
    m_variables.push_back(m_tools.variable(padded, symbol, type, kind, holdsUnsigned(*padded)));
    if (kind == VariableKind::Shared) {
        m_shared.insert(padded);
        m_sharedBytes[padded] = m_tools.sizeOf(type);
    } else if (kind == VariableKind::Device && !padded->getInitializer()->isNullValue()) {
        m_initialised.push_back(m_variables.back());
    }
}

void DeviceVariables::addDynamicShared(GlobalVariable& global) {
    Constant* variable =
        m_tools.variable(ConstantPointerNull::get(m_tools.pointerType), global.getName(),
                         global.getValueType(), VariableKind::DynamicShared);
    for (const Function* user : functionsUsing(global)) {
        if (!m_dynamicShared.try_emplace(user, variable).second) {
            m_withSeveralDynamic.insert(user);
        }
        for (const Instruction& instruction : instructions(*user)) {
            if (const Value* address = getLoadStorePointerOperand(&instruction);
                address != nullptr && baseOf(const_cast<Value*>(address)) == &global) {
                m_dynamicAccesses[&instruction] = variable;
            }
        }
    }
    Constant* buffer = m_tools.module.getOrInsertGlobal("__sv_dynamic_shared", m_tools.wordType);
    m_shared.insert(buffer);
    global.replaceAllUsesWith(buffer);
}

Constant* DeviceVariables::dynamicArrayOf(const Instruction& access) const {
    return m_withSeveralDynamic.contains(access.getFunction()) ? m_dynamicAccesses.lookup(&access)
                                                               : nullptr;
}

void DeviceVariables::registerWith(ArrayRef<Function*> functions) {
    std::vector<Constant*> kernels;
    for (Function* function : concat<Function* const>(functions, m_libraryFunctions)) {
        Constant* dynamic = m_dynamicShared.lookup(function);
        kernels.push_back(m_tools.data(
            {function, dynamic != nullptr ? dynamic : ConstantPointerNull::get(m_tools.pointerType),
             m_tools.word(m_sharedBytes.lookup(function)),
             m_tools.word(launchBoundOf(*function))}));
    }
    m_tools.registerAtStart("__sv_add_variable", m_variables);
    if (!m_initialised.empty()) {
        m_tools.registerAtStart("__sv_keep_first_value", m_initialised);
    }
    m_tools.registerAtStart("__sv_add_kernel", kernels);
}

} // namespace strideview::runtime
