// cudaLaunchKernel is given the addresses of a kernel's arguments, while the kernel's thunk takes
// them packed, and split as the ABI passes them. A launch stub makes both forms from its
// parameters, so its code shows how to get from one to the other.

#include "core/runtime/pass/argument_arrays.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

class StubReader {
public:
    StubReader(Instrumenter& tools, CallBase& staging)
        : m_tools(tools), m_staging(staging), m_stub(*staging.getFunction()) {}

    /// Returns the stub's ArgumentLayout.
    Constant* layout() {
        findArguments();
        SmallVector<Constant*> parts;
        for (Argument& parameter : m_stub.args()) {
            parts.push_back(partOf(parameter));
        }
        return m_tools.data({&m_stub, cast<Constant>(m_staging.getArgOperand(0)),
                             cast<Constant>(m_staging.getArgOperand(2)), m_tools.word(parts.size()),
                             m_tools.data(parts)});
    }

private:
    [[nodiscard]] std::pair<Value*, std::uint64_t> baseAndOffset(Value* address) const {
        APInt offset(64, 0);
        Value* base = address->stripAndAccumulateConstantOffsets(m_tools.module.getDataLayout(),
                                                                 offset, true);
        return {base, offset.getZExtValue()};
    }

    /// Numbers the places whose addresses the stub passes on.
    void findArguments() {
        const Value* array = nullptr;
        for (Instruction& instruction : reverse(instructions(m_stub))) {
            if (const auto* call = dyn_cast<CallBase>(&instruction);
                call != nullptr && call->getCalledOperand()->getName() == "cudaLaunchKernel") {
                array = call->getArgOperand(call->arg_size() - 3);
            } else if (auto* store = dyn_cast<StoreInst>(&instruction)) {
                if (const auto [base, offset] = baseAndOffset(store->getPointerOperand());
                    base == array) {
                    m_arguments[store->getValueOperand()] = offset / sizeof(void*);
                }
            }
        }
    }

    /// The argument that a variable is, or that it is copied to as a whole.
    [[nodiscard]] Value* argumentFrom(Value* variable) const {
        if (m_arguments.contains(variable)) {
            return variable;
        }
        for (User* user : variable->users()) {
            if (auto* copy = dyn_cast<MemCpyInst>(user);
                copy != nullptr && copy->getSource() == variable) {
                return argumentFrom(copy->getDest());
            }
            if (auto* store = isa<LoadInst>(user) && user->hasOneUse()
                                  ? dyn_cast<StoreInst>(user->user_back())
                                  : nullptr) {
                return argumentFrom(store->getPointerOperand());
            }
        }
        return nullptr;
    }

    /// Returns the parameter's ArgumentPart.
    Constant* partOf(Argument& parameter) {
        std::uint64_t packOffset = 0;
        Value* argument = m_arguments.contains(&parameter) ? &parameter : nullptr;
        std::uint64_t offset = 0;
        std::uint64_t bytes = 0;
        SmallVector<User*> users(parameter.users());
        while (!users.empty()) {
            User* user = users.pop_back_val();
            auto* store = dyn_cast<StoreInst>(user);
            if (store == nullptr) {
                // A bool is widened before it is stored.
                if (isa<CastInst>(user)) {
                    append_range(users, user->users());
                }
                continue;
            }
            const auto [base, distance] = baseAndOffset(store->getPointerOperand());
            if (base == m_staging.getArgOperand(1)) {
                packOffset = distance;
            } else if (auto* local = dyn_cast_or_null<AllocaInst>(
                           argument == nullptr ? argumentFrom(base) : nullptr)) {
                argument = local;
                offset = distance;
                bytes = std::min<std::uint64_t>(
                    m_tools.module.getDataLayout().getTypeStoreSize(parameter.getType()),
                    m_tools.sizeOf(local->getAllocatedType()) - distance);
            }
        }
        return ConstantStruct::getAnon({m_tools.word(packOffset),
                                        m_tools.word(m_arguments.lookup(argument)),
                                        m_tools.word(offset), m_tools.word(bytes)});
    }

    Instrumenter& m_tools;
    CallBase& m_staging;
    Function& m_stub;
    DenseMap<const Value*, std::uint64_t> m_arguments;
};

} // namespace

void describeArgumentArrays(Instrumenter& tools) {
    std::vector<Constant*> layouts;
    if (Function* stage = tools.module.getFunction("__sv_stage")) {
        for (User* call : stage->users()) {
            layouts.push_back(StubReader(tools, *cast<CallBase>(call)).layout());
        }
    }
    tools.registerAtStart("__sv_add_argument_layout", layouts);
}

} // namespace strideview::runtime
