// Takes an index apart into what varies and what it is multiplied by.

#include "core/runtime/pass/index_terms.h"

#include "core/runtime/pass/instrumenter.h"
#include "core/runtime/strides.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Operator.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// No more values than this are looked at for one address.
constexpr int mostIndexValues = 400;

/// How likely a value is to be a row's number rather than its length.
enum class Variation : std::uint8_t { Constant, Fixed, Perhaps, Varies };

Value* uncast(Value* value) {
    return isa<SExtInst, ZExtInst, TruncInst>(value) ? uncast(cast<CastInst>(value)->getOperand(0))
                                                     : value;
}

/// The address of a load as it was before a check was put in front of it.
Value* originalAddress(LoadInst& load) {
    Value* address = load.getPointerOperand();
    auto* part = dyn_cast<ExtractValueInst>(address);
    auto* check = dyn_cast<CallInst>(part != nullptr ? part->getAggregateOperand() : address);
    return check != nullptr && check->arg_size() > 0 &&
                   check->getCalledOperand()->getName().starts_with("__sv_")
               ? check->getArgOperand(0)
               : address;
}

/// The name of the built-in variable, such as "threadIdx", that the value is a member of.
StringRef builtinOf(Value* value) {
    auto* load = dyn_cast<LoadInst>(value);
    return load != nullptr ? builtinNameOf(*baseOf(load->getPointerOperand())) : "";
}

bool isIndexArithmetic(const Value* value) {
    const auto* operation = dyn_cast<BinaryOperator>(value);
    return operation != nullptr &&
           is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul, Instruction::Shl},
                        operation->getOpcode());
}

class TermFinder {
public:
    explicit TermFinder(const HostFlow* flow) : m_flow(flow) {}

    IndexTerms run(Value* address) {
        const auto* instruction = dyn_cast<Instruction>(address);
        m_function = instruction != nullptr ? instruction->getFunction() : nullptr;
        while (address != nullptr && --m_valuesLeft > 0) {
            address = followAddress(plain(address));
        }
        return m_valuesLeft > 0 ? std::move(m_index) : IndexTerms();
    }

private:
    /// Whether the value is computed inside a function that has been called for the index.
    [[nodiscard]] bool inHelper(const Value* value) const {
        const auto* instruction = dyn_cast<Instruction>(value);
        return instruction != nullptr && instruction->getFunction() != m_function;
    }

    /// Looks through casts, and through a helper such as `int at(int row, int column, int width)`.
    Value* plain(Value* value) {
        value = uncast(value);
        if (Value* passed = m_arguments.lookup(value)) {
            return plain(passed);
        }
        if (inHelper(value)) {
            Value* assigned = onlyValueOf(value);
            return assigned != nullptr ? plain(assigned) : value;
        }
        auto* call = dyn_cast<CallBase>(value);
        Function* helper = call != nullptr ? call->getCalledFunction() : nullptr;
        if (helper == nullptr || helper == m_function || helper->arg_size() < 2 ||
            helper->getSubprogram() == nullptr || helper->isDeclaration() ||
            !isUserFile(helper->getSubprogram()->getFilename())) {
            return value;
        }
        const auto returns = [](const BasicBlock& block) {
            return isa<ReturnInst>(block.getTerminator());
        };
        if (count_if(*helper, returns) != 1) {
            return value;
        }
        for (Argument& parameter : helper->args()) {
            m_arguments[&parameter] = call->getArgOperand(parameter.getArgNo());
        }
        return --m_valuesLeft > 0 ? plain(find_if(*helper, returns)->getTerminator()->getOperand(0))
                                  : value;
    }

    /// Adds what this step of the address contributes, and returns the pointer that it starts from.
    Value* followAddress(Value* address) {
        if (auto* step = dyn_cast<GetElementPtrInst>(address)) {
            if (step->hasAllConstantIndices() && !step->getSourceElementType()->isArrayTy()) {
                return step->getPointerOperand();
            }
            const DataLayout& layout = step->getModule()->getDataLayout();
            return addIndex(*std::prev(step->idx_end()),
                            layout.getTypeAllocSize(step->getResultElementType()))
                       ? step->getPointerOperand()
                       : nullptr;
        }
        if (auto* call = dyn_cast<CallBase>(address); call != nullptr && isElementAccess(*call)) {
            addIndex(call->getArgOperand(1), call->getRetDereferenceableBytes());
            return nullptr;
        }
        return onlyValueOf(address);
    }

    /// Steps of another size, such as a pitch in bytes, do not belong to the same index.
    bool addIndex(Value* index, std::uint64_t elementBytes) {
        if (isa<Constant>(index)) {
            return true;
        }
        if (m_index.elementBytes != 0 && m_index.elementBytes != elementBytes) {
            return false;
        }
        m_index.elementBytes = elementBytes;
        expand(index, {});
        return true;
    }

    /// For a load of a host variable that is assigned only once, the value that it was given.
    Value* onlyValueOf(Value* value) const {
        auto* load = dyn_cast<LoadInst>(value);
        auto* variable = load != nullptr && m_flow != nullptr
                             ? dyn_cast<AllocaInst>(load->getPointerOperand())
                             : nullptr;
        if (variable == nullptr) {
            return nullptr;
        }
        const StoreInst* only = nullptr;
        for (const User* user : variable->users()) {
            if (const auto* store = dyn_cast<StoreInst>(user);
                store != nullptr && store->getPointerOperand() == variable && only == nullptr) {
                only = store;
            } else if (!isa<LoadInst>(user)) {
                return nullptr;
            }
        }
        if (only == nullptr || only->getValueOperand()->getType() != load->getType()) {
            return nullptr;
        }
        const bool comesFirst = only->getParent() == load->getParent()
                                    ? only->comesBefore(load)
                                    : !inHelper(load) && m_flow->dominators.dominates(only, load);
        return comesFirst ? only->getOperand(0) : nullptr;
    }

    Variation variationOfLoad(LoadInst& load) {
        if (const StringRef builtin = builtinOf(&load); !builtin.empty()) {
            return builtin.ends_with("Idx") ? Variation::Varies : Variation::Fixed;
        }
        if (Value* assigned = onlyValueOf(&load);
            assigned != nullptr && isa<Argument, BinaryOperator>(plain(assigned))) {
            return std::max(variationOf(assigned), Variation::Fixed);
        }
        Value* place = originalAddress(load)->stripInBoundsConstantOffsets();
        if (isa<AllocaInst>(place) && m_flow != nullptr) {
            return any_of(place->users(),
                          [this](const User* user) {
                              const auto* store = dyn_cast<StoreInst>(user);
                              return store != nullptr &&
                                     m_flow->loops.getLoopFor(store->getParent()) != nullptr;
                          })
                       ? Variation::Varies
                       : Variation::Fixed;
        }
        // An element of an array varies, unless it is like shape[1]. A struct's member does not.
        if (const auto* call = dyn_cast<CallBase>(place);
            call != nullptr && isElementAccess(*call) && isa<Constant>(call->getArgOperand(1))) {
            return Variation::Fixed;
        }
        return isa<GEPOperator, CallBase>(place) ? Variation::Varies : Variation::Fixed;
    }

    /// A kernel's parameters are the same for all threads, but a function may be called for each
    /// row.
    static Variation variationOfParameter(Argument& parameter) {
        const StringRef name = sourceNameOf(&parameter);
        return countedBy(name) == Counted::Unknown && !name.equals_insensitive("n") &&
                       any_of(parameter.getParent()->users(), IsaPred<CallBase>)
                   ? Variation::Perhaps
                   : Variation::Fixed;
    }

    Variation variationOf(Value* value) {
        value = plain(value);
        if (--m_valuesLeft <= 0 || (inHelper(value) && !isa<BinaryOperator>(value))) {
            ++m_unknownValues;
            return Variation::Varies;
        }
        if (auto* load = dyn_cast<LoadInst>(value)) {
            return variationOfLoad(*load);
        }
        if (auto* parameter = dyn_cast<Argument>(value)) {
            return variationOfParameter(*parameter);
        }
        if (auto* operation = dyn_cast<BinaryOperator>(value)) {
            const Variation left = variationOf(operation->getOperand(0));
            return std::max(left, variationOf(operation->getOperand(1)));
        }
        // A getter such as columns() is given nothing but its object.
        if (auto* call = dyn_cast<CallBase>(value); call != nullptr && call->arg_size() == 1 &&
                                                    call->getOperand(0)->getType()->isPointerTy()) {
            return Variation::Fixed;
        }
        return isa<ConstantInt>(value) ? Variation::Constant : Variation::Varies;
    }

    void multiply(IndexTerm& term, Value* factor) {
        factor = plain(factor);
        if (auto* product = dyn_cast<BinaryOperator>(factor);
            product != nullptr && product->getOpcode() == Instruction::Mul) {
            multiply(term, product->getOperand(0));
            multiply(term, product->getOperand(1));
        } else if (inHelper(factor)) {
            m_valuesLeft = 0; // the access cannot use what only the helper computes
        } else if (builtinOf(factor).ends_with("Dim") ||
                   countedBy(sourceNameOf(factor)) == Counted::Shares) {
            term.ofShares = true;
        } else if (const auto* known = dyn_cast<ConstantInt>(factor);
                   known == nullptr || !known->isOne()) {
            term.factors.push_back(factor);
        }
    }

    /// Adds the terms of the value, each times the factors of `term`.
    void expand(Value* value, IndexTerm term) {
        value = plain(value);
        if (variationOf(value) <= Variation::Fixed || m_valuesLeft <= 0) {
            return;
        }
        if (Value* assigned = onlyValueOf(value);
            assigned != nullptr && isIndexArithmetic(plain(assigned))) {
            value = plain(assigned);
        }
        if (isIndexArithmetic(value) && expandOperation(*cast<BinaryOperator>(value), term)) {
            return;
        }
        if (const StringRef builtin = builtinOf(value); builtin.ends_with("Idx")) {
            auto* load = cast<LoadInst>(value);
            APInt offset(64, 0);
            load->getPointerOperand()->stripAndAccumulateConstantOffsets(
                load->getModule()->getDataLayout(), offset, true);
            term.source =
                builtin == "threadIdx" ? IndexTerm::Source::Thread : IndexTerm::Source::Block;
            term.axis = static_cast<unsigned>(offset.getZExtValue() / 4);
        } else if (m_flow != nullptr && countedBy(sourceNameOf(value)) == Counted::Shares) {
            term.ofShares = true;
        }
        m_index.terms.push_back(std::move(term));
    }

    /// Returns false if the operation cannot be taken apart.
    bool expandOperation(BinaryOperator& operation, IndexTerm term) {
        Value* left = operation.getOperand(0);
        Value* right = operation.getOperand(1);
        if (operation.getOpcode() == Instruction::Shl) {
            const auto* bits = dyn_cast<ConstantInt>(right);
            if (bits == nullptr || bits->uge(Strides::innerBits)) {
                return false;
            }
            right = ConstantInt::get(left->getType(), std::uint64_t{1} << bits->getZExtValue());
        } else if (operation.getOpcode() != Instruction::Mul) {
            expand(left, term);
            expand(right, term);
            return true;
        }
        const int unknownBefore = m_unknownValues;
        const Variation ofLeft = variationOf(left);
        const Variation ofRight = variationOf(right);
        if (std::min(ofLeft, ofRight) == Variation::Varies ||
            (inHelper(&operation) && m_unknownValues != unknownBefore)) {
            return false;
        }
        multiply(term, ofLeft < ofRight ? left : right);
        expand(ofLeft < ofRight ? right : left, std::move(term));
        return true;
    }

    const HostFlow* m_flow;
    const Function* m_function = nullptr;
    /// What the helpers' parameters have been given.
    DenseMap<Value*, Value*> m_arguments;
    IndexTerms m_index;
    int m_valuesLeft = mostIndexValues;
    /// How often a value has been met that a helper loads. It may be a row's length.
    int m_unknownValues = 0;
};

} // namespace

IndexTerms termsOf(Value* address, const HostFlow* flow) {
    return TermFinder(flow).run(address);
}

StringRef sourceNameOf(Value* value) {
    if (auto* load = dyn_cast<LoadInst>(value)) {
        value = originalAddress(*load);
    } else if (auto* store = isa<Argument>(value) && value->hasOneUse()
                                 ? dyn_cast<StoreInst>(*value->user_begin())
                                 : nullptr) {
        value = store->getPointerOperand(); // the host's parameters have names only as variables
    }
    if (isa<AllocaInst>(value)) {
        if (const auto declared = findDVRDeclares(value); !declared.empty()) {
            return declared.front()->getVariable()->getName();
        }
    }
    return isa<BinaryOperator>(value) ? "" : value->getName();
}

bool sameExpression(Value* first, Value* second) {
    auto* one = dyn_cast<Instruction>(first);
    auto* other = dyn_cast<Instruction>(second);
    if (first == second || one == nullptr || other == nullptr) {
        return first == second || (isa<ConstantInt>(first) && isa<ConstantInt>(second) &&
                                   APInt::isSameValue(cast<ConstantInt>(first)->getValue(),
                                                      cast<ConstantInt>(second)->getValue()));
    }
    if (isa<LoadInst>(one) && isa<LoadInst>(other)) {
        return sameExpression(originalAddress(*cast<LoadInst>(one)),
                              originalAddress(*cast<LoadInst>(other)));
    }
    return isa<CastInst, BinaryOperator, GetElementPtrInst, CallBase>(one) &&
           one->isSameOperationAs(other) &&
           std::equal(one->op_begin(), one->op_end(), other->op_begin(), sameExpression);
}

bool isElementAccess(const CallBase& call) {
    const StringRef name = call.getCalledOperand()->getName();
    return (name.starts_with("_ZNSt") || name.starts_with("_ZNKSt")) &&
           (name.ends_with("ixEm") || name.ends_with("2atEm")) && call.arg_size() == 2;
}

} // namespace strideview::runtime
