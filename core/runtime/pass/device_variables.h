#pragma once

#include "core/runtime/pass/instrumenter.h"

#include <llvm/ADT/DenseSet.h>

namespace strideview::runtime {

/// Clang marks a __global__ function, and no other, as one that does not recurse.
bool isKernel(const llvm::Function& function);

/// The variables that a function names, or that those which it calls do.
std::vector<const llvm::GlobalVariable*> variablesReachedFrom(const llvm::Function& function);

/// Both sides define the same names, and the host must be able to link to a static kernel.
void giveDeviceName(llvm::GlobalObject& definition);

/// Pads and renames the device's variables, and maps every extern __shared__ array to one buffer.
class DeviceVariables {
public:
    explicit DeviceVariables(Instrumenter& tools);

    /// Tells the simulator of the variables, and of each function that device code may call.
    void registerWith(llvm::ArrayRef<llvm::Function*> functions);
    [[nodiscard]] bool isShared(const llvm::Value* variable) const {
        return m_shared.contains(variable);
    }
    /// In a function that uses several extern __shared__ arrays, returns the ProgramVariable of the
    /// one that a load or a store names. Otherwise it returns null.
    [[nodiscard]] llvm::Constant* dynamicArrayOf(const llvm::Instruction& access) const;

private:
    void addDefinition(llvm::GlobalVariable& global);
    void addDynamicShared(llvm::GlobalVariable& global);

    Instrumenter& m_tools;
    std::vector<llvm::Constant*> m_variables;
    llvm::DenseSet<const llvm::Value*> m_shared;
    llvm::DenseMap<const llvm::Function*, llvm::Constant*> m_dynamicShared;
    llvm::DenseSet<const llvm::Function*> m_withSeveralDynamic;
    llvm::DenseMap<const llvm::Instruction*, llvm::Constant*> m_dynamicAccesses;
    /// The size of each shared variable, and of all that each kernel has.
    llvm::DenseMap<const llvm::Value*, std::uint64_t> m_sharedBytes;
    /// The device variables that do not start as zeros.
    std::vector<llvm::Constant*> m_initialised;
    /// Those to which device code has a pointer.
    std::vector<llvm::Function*> m_libraryFunctions;
};

} // namespace strideview::runtime
