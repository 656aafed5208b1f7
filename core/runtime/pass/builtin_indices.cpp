// The header declares threadIdx and its kin as variables, which nothing defines. Each function that
// names one gets a local copy, taken from the context of the executor that runs it.

#include "core/runtime/pass/instrumenter.h"

#include <llvm/IR/ReplaceConstant.h>

namespace strideview::runtime {

using namespace llvm;

void readIndicesFromContext(Instrumenter& tools, Value* context, Instruction& start) {
    Function& function = *start.getFunction();
    for (const StringLiteral name : builtinIndices) {
        GlobalVariable* variable = tools.module.getNamedGlobal(("__sv_" + name).str());
        if (variable == nullptr) {
            variable = tools.module.getNamedGlobal(("\01__sv_" + name).str());
        }
        if (variable == nullptr) {
            continue;
        }
        convertUsersOfConstantsToInstructions({variable});
        const auto inFunction = [&function](const Use& use) {
            const auto* user = dyn_cast<Instruction>(use.getUser());
            return user != nullptr && user->getFunction() == &function;
        };
        if (none_of(variable->uses(), inFunction)) {
            continue;
        }
        Type* type = variable->getValueType();
        AllocaInst* copy = IRBuilder<>(&function.getEntryBlock().front()).CreateAlloca(type);
        IRBuilder<> builder(&start);
        builder.SetCurrentDebugLocation({});
        builder.CreateMemCpy(
            copy, Align(4),
            tools.call(builder, ("__sv_inlined_" + name).str(), tools.pointerType, {context}),
            Align(4), tools.sizeOf(type));
        variable->replaceUsesWithIf(copy, inFunction);
    }
}

} // namespace strideview::runtime
