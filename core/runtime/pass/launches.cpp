// Joins the host's launch stubs to the kernels of the device's side.

#include "core/runtime/pass/argument_arrays.h"
#include "core/runtime/pass/instrumenter.h"

#include <llvm/Analysis/ValueTracking.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// A kernel and its stub have the same signature, however the ABI has split their structs. The
/// stub packs its parameters, and a thunk unpacks them for each thread. The pack starts with the
/// kernel's address, so that a replay can put that of the traced kernel in its place. Returns the
/// kernel.
Constant* stage(Instrumenter& tools, Function& stub, StringRef kernelName) {
    LLVMContext& context = stub.getContext();
    FunctionCallee kernel =
        tools.module.getOrInsertFunction((devicePrefix + kernelName).str(), stub.getFunctionType());
    SmallVector<Type*> fields{tools.pointerType};
    append_range(fields, stub.getFunctionType()->params());
    StructType* packType = StructType::get(context, fields);

    Function* thunk =
        Function::Create(FunctionType::get(tools.voidType, {tools.pointerType}, false),
                         GlobalValue::InternalLinkage, "strideview.thunk", tools.module);
    thunk->setUWTableKind(UWTableKind::Async);
    IRBuilder<> unpack(BasicBlock::Create(context, "", thunk));
    IRBuilder<> pack(&stub.getEntryBlock().front());
    Value* packed = pack.CreateAlloca(packType);
    pack.CreateMemSet(packed, pack.getInt8(0), tools.sizeOf(packType), Align());
    pack.CreateStore(kernel.getCallee(), packed);
    SmallVector<Value*> arguments;
    SmallVector<AttributeSet> attributes;
    for (Argument& parameter : stub.args()) {
        const unsigned index = parameter.getArgNo();
        pack.CreateStore(&parameter, pack.CreateStructGEP(packType, packed, index + 1));
        arguments.push_back(unpack.CreateLoad(
            parameter.getType(), unpack.CreateStructGEP(packType, thunk->getArg(0), index + 1)));
        attributes.push_back(stub.getAttributes().getParamAttrs(index));
    }
    CallInst* call = unpack.CreateCall(
        stub.getFunctionType(), unpack.CreateLoad(tools.pointerType, thunk->getArg(0)), arguments);
    call->setAttributes(AttributeList::get(context, {}, {}, attributes));
    call->setTailCall(!call->hasByValArgument());
    unpack.CreateRetVoid();
    tools.call(pack, "__sv_stage", tools.voidType,
               {thunk, packed, tools.word(tools.sizeOf(packType)), kernel.getCallee()});
    return cast<Constant>(kernel.getCallee());
}

SmallVector<CallBase*> callsOf(Module& module, StringRef name) {
    SmallVector<CallBase*> calls;
    if (Function* function = module.getFunction(name)) {
        for (User* user : function->users()) {
            if (auto* call = dyn_cast<CallBase>(user)) {
                calls.push_back(call);
            }
        }
    }
    return calls;
}

} // namespace

void stageLaunches(Instrumenter& tools) {
    std::vector<Constant*> joined;
    for (CallBase* call : callsOf(tools.module, "__cudaRegisterFunction")) {
        auto* stub = dyn_cast<Function>(call->getArgOperand(1));
        if (StringRef name;
            stub != nullptr && getConstantStringInfo(call->getArgOperand(2), name)) {
            joined.push_back(tools.data({stub, stage(tools, *stub, name)}));
        }
    }
    tools.registerAtStart("__sv_add_stub", joined);
    describeArgumentArrays(tools);
}

} // namespace strideview::runtime
