#pragma once

#include "core/runtime/hooks.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassManager.h>

namespace strideview::runtime {

/// This comes before the name of everything that the device's side defines.
inline constexpr llvm::StringLiteral devicePrefix = "strideview.device.";
inline constexpr llvm::StringLiteral managedSection = "strideview_managed";
inline constexpr std::array<llvm::StringLiteral, 4> builtinIndices{"threadIdx", "blockIdx",
                                                                   "blockDim", "gridDim"};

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
    /// These make a Site, a HostSite and a DeviceSite for an instruction, with the next number.
    llvm::Constant* site(const llvm::Instruction& at, std::uint64_t bytes = 0,
                         llvm::Align alignment = {}, std::uint32_t flags = 0);
    llvm::Constant* hostSite(const llvm::Instruction& at, std::uint64_t bytes = 0,
                             std::uint32_t flags = 0);
    llvm::GlobalVariable* deviceSite(const llvm::Instruction& at, std::uint64_t bytes,
                                     llvm::Align alignment, std::uint32_t flags);
    [[nodiscard]] std::uint32_t lastSiteNumber() const { return m_siteCount; }
    /// Makes a ProgramVariable.
    llvm::Constant* variable(llvm::Constant* address, llvm::StringRef symbol, llvm::Type* type,
                             VariableKind kind, bool isUnsigned = false);
    llvm::Constant* text(llvm::StringRef value);
    llvm::Constant* word(std::uint64_t value) const;
    [[nodiscard]] std::uint64_t sizeOf(llvm::Type* type) const;

    /// Replaces a variable with one that has unused bytes after it.
    llvm::GlobalVariable* pad(llvm::GlobalVariable& global);
    /// Has the hook called with each of these before the program's own constructors run. If the
    /// linker drops this unit's copy of the variable `keptWith`, it drops the calls too.
    void registerAtStart(llvm::StringRef hook, llvm::ArrayRef<llvm::Constant*> entries,
                         llvm::GlobalVariable* keptWith = nullptr);
    llvm::GlobalVariable* data(llvm::ArrayRef<llvm::Constant*> fields);
    /// Fails the build, naming a feature that Strideview lacks.
    void refuse(const llvm::Instruction& at, llvm::StringRef feature);

private:
    llvm::Constant* siteValue(const llvm::Instruction& at, std::uint64_t bytes,
                              llvm::Align alignment, std::uint32_t flags);

    llvm::StringMap<llvm::Constant*> m_texts;
    std::uint32_t m_siteCount = 0;
};

/// The user's files are compiled under relative names, and libraries' under absolute ones.
bool isUserFile(llvm::StringRef name);

/// The place in the user's files of an instruction, or of the call that it was inlined at, or null.
const llvm::DILocation* userLocation(const llvm::Instruction& at);

/// Moves a function's fixed-size variables to its very start, and returns what comes after them.
llvm::Instruction* firstAfterLocals(llvm::Function& function);

/// The name without its prefix of a variable that Strideview's header declares, or else nothing.
llvm::StringRef builtinNameOf(const llvm::Value& variable);

/// The pointer that an address is an offset from.
llvm::Value* baseOf(llvm::Value* address);

/// A call that copies or fills memory, whether as an intrinsic or as a library function.
struct BulkCall {
    llvm::Value* to;
    /// A copy has `from`, and a fill has `byte`. The other is null.
    llvm::Value* from;
    llvm::Value* byte;
    llvm::Value* length;
    llvm::Align toAlignment;
    llvm::Align fromAlignment;
};
std::optional<BulkCall> asBulkCall(llvm::Instruction& instruction);

/// These two return the functions that are worth optimising.
std::vector<llvm::Function*> instrumentDevice(llvm::Module& module,
                                              llvm::FunctionAnalysisManager& analyses);
std::vector<llvm::Function*> instrumentHost(llvm::Module& module);

/// Makes a function's arithmetic behave as a GPU's does.
void matchGpuArithmetic(llvm::Function& function);
/// Gives the atomic sums of floats the results that a GPU gives. It comes after the checks.
void matchGpuAtomics(Instrumenter& tools, llvm::Function& function);
/// The word that Strides reads, if a device address has an index of the form row * W + column.
llvm::Value* rowLengthOf(llvm::IRBuilder<>& builder, llvm::Value* address);
/// A bit for each of the first 64 bytes of a local variable that nothing reads.
std::uint64_t unusedBytesOf(const llvm::Value& local, const llvm::DataLayout& layout);
/// Hands each loaded value's taint on to the hooks of the stores and uses that it reaches.
void propagateTaint(Instrumenter& tools, llvm::Function& function);
/// Calls the hook for lines wherever a function comes to another line, and in each round of a loop.
void addLineHooks(Instrumenter& tools, llvm::Function& function, llvm::Value* context);
/// Lets the threads of a kernel wait without a stack. Returns the instruction before which each of
/// them passes whenever it starts or goes on. Any other function is left as it is.
llvm::Instruction* makeResumable(Instrumenter& tools, llvm::Function& function,
                                 llvm::Instruction& context,
                                 llvm::FunctionAnalysisManager& analyses);
/// Has a function take threadIdx, blockIdx, blockDim and gridDim from the executor's context, just
/// before the instruction `start`.
void readIndicesFromContext(Instrumenter& tools, llvm::Value* context, llvm::Instruction& start);
/// Prepares the host functions that have loops, or that loops call, for being optimised.
std::vector<llvm::Function*> prepareHostLoops(Instrumenter& tools);
/// Hooks the calls that bear on whether the host has waited for the device.
void watchHostWaits(Instrumenter& tools);
/// Makes each launch stub hand its kernel and its arguments to the simulator.
void stageLaunches(Instrumenter& tools);

} // namespace strideview::runtime
