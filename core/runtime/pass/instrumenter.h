#pragma once

#include "core/runtime/hooks.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace strideview::runtime {

/// Before the name of everything that the device's side defines.
inline constexpr llvm::StringLiteral devicePrefix = "strideview.device.";
inline constexpr llvm::StringLiteral managedSection = "strideview_managed";

/// What both sides' passes need to put hooks and their data into a module.
class Instrumenter {
public:
    explicit Instrumenter(llvm::Module& instrumented);

    llvm::Module& module;
    llvm::PointerType* pointerType;
    llvm::IntegerType* wordType;
    llvm::Type* voidType;

    /// Declares the hook by the types of its arguments.
    llvm::CallInst* call(llvm::IRBuilder<>& builder, llvm::StringRef hook, llvm::Type* result,
                         llvm::ArrayRef<llvm::Value*> arguments);
    llvm::Constant* site(const llvm::Instruction& at, std::uint64_t bytes, llvm::Align alignment,
                         std::uint32_t flags = 0);
    /// A ProgramVariable.
    llvm::Constant* variable(llvm::Constant* address, llvm::StringRef symbol, llvm::Type* type,
                             VariableKind kind);
    llvm::Constant* word(std::uint64_t value) const;
    [[nodiscard]] std::uint64_t sizeOf(llvm::Type* type) const;

    /// The same variable with unused bytes after it.
    llvm::GlobalVariable* pad(llvm::GlobalVariable& global);
    /// Has the hook called with each of these before the program's own constructors run.
    void registerAtStart(llvm::StringRef hook, llvm::ArrayRef<llvm::Constant*> entries);
    llvm::Constant* data(llvm::ArrayRef<llvm::Constant*> fields);
    /// Fails the build, naming a feature that Strideview lacks.
    void refuse(const llvm::Instruction& at, llvm::StringRef feature);

private:
    llvm::Constant* text(llvm::StringRef value);

    llvm::StringMap<llvm::Constant*> m_texts;
};

/// The user's files are compiled under relative names, and libraries' under absolute ones.
bool isUserFile(llvm::StringRef name);

/// The pointer that an address is an offset from.
llvm::Value* baseOf(llvm::Value* address);

/// A call that copies or fills memory, whether as an intrinsic or as a library function.
struct BulkCall {
    llvm::Value* to;
    /// Null for a fill.
    llvm::Value* from;
    llvm::Value* byte;
    llvm::Value* length;
    llvm::Align toAlignment;
    llvm::Align fromAlignment;
};
std::optional<BulkCall> asBulkCall(llvm::Instruction& instruction);

void instrumentDevice(llvm::Module& module);
void instrumentHost(llvm::Module& module);

/// Makes a function's arithmetic behave as a GPU's does.
void matchGpuArithmetic(llvm::Function& function);
/// The factor W in an index of the form row * W + column, if the address has one.
llvm::Value* rowLengthOf(llvm::IRBuilder<>& builder, llvm::Value* address);
/// A bit for each of the first 64 bytes of a local variable that nothing reads.
std::uint64_t unusedBytesOf(const llvm::Value& local, const llvm::DataLayout& layout);
/// Hands each loaded value's taint on to the hooks of the stores and uses that it reaches.
void propagateTaint(Instrumenter& tools, llvm::Function& function);
/// Makes each launch stub hand its kernel and its arguments to the simulator.
void stageLaunches(Instrumenter& tools);

} // namespace strideview::runtime
