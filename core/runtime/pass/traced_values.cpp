#include "core/runtime/pass/traced_values.h"

#include "core/runtime/pass/debug_types.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Operator.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

StringRef comparisonLabel(const CmpInst& comparison) {
    const StringRef name = CmpInst::getPredicateName(comparison.getPredicate());
    return StringSwitch<StringRef>(name.take_back(2))
        .Case("eq", "==")
        .Case("ne", "!=")
        .Case("lt", "<")
        .Case("le", "<=")
        .Case("gt", ">")
        .Case("ge", ">=")
        .Default("isnan");
}

/// It is empty for a conversion that keeps the value.
StringRef conversionLabel(const CastInst& conversion) {
    Type* type = conversion.getType();
    if (isa<SIToFPInst, UIToFPInst, FPTruncInst>(conversion)) {
        return type->isFloatTy() ? "(float)" : "(double)";
    }
    if (!isa<FPToSIInst, FPToUIInst, TruncInst>(conversion) || type->isIntegerTy(1)) {
        return "";
    }
    return type->isIntegerTy(8)    ? "(char)"
           : type->isIntegerTy(16) ? "(short)"
           : type->isIntegerTy(32) ? "(int)"
                                   : "(long)";
}

StringRef operatorLabel(const Instruction& instruction) {
    return StringSwitch<StringRef>(instruction.getOpcodeName())
        .Cases("add", "fadd", "+")
        .Cases("sub", "fsub", "fneg", "−")
        .Cases("mul", "fmul", "×")
        .EndsWith("div", "/")
        .EndsWith("rem", "%")
        .Case("shl", "<<")
        .EndsWith("shr", ">>")
        .Case("and", "&")
        .Case("or", "|")
        .Case("xor", "^")
        .Default(instruction.getOpcodeName());
}

std::string functionLabel(const CallBase& call) {
    StringRef name = call.getCalledOperand()->getName();
    if (name.consume_front("llvm.")) {
        return StringSwitch<StringRef>(name.split('.').first)
            .Case("maxnum", "fmax")
            .Case("minnum", "fmin")
            .Case("ctpop", "__popc")
            .Default(name.split('.').first)
            .str();
    }
    for (const StringRef prefix : {"__sv_device_", "__sv_inlined_", "__sv_"}) {
        name.consume_front(prefix);
    }
    const std::string whole = demangle(name);
    return whole.substr(0, whole.find('('));
}

/// The header's min, max, atomicMin and atomicMax choose with a branch. To the user they are one
/// operation, which both arguments flow into.
StringRef choiceLabel(const PHINode& phi) {
    const DILocation* location = phi.getDebugLoc().get();
    if (location == nullptr || isUserFile(location->getFilename()) ||
        phi.getNumIncomingValues() != 2 || phi.getType()->isIntegerTy(1)) {
        return "";
    }
    for (unsigned way = 0; way < 2; ++way) {
        const auto* made = dyn_cast<Instruction>(phi.getIncomingValue(way));
        if (made != nullptr && made->getParent() == phi.getIncomingBlock(way)) {
            return "";
        }
    }
    return StringSwitch<StringRef>(location->getScope()->getSubprogram()->getName())
        .StartsWith("min<", "min")
        .StartsWith("max<", "max")
        .StartsWith("atomicMin", "min")
        .StartsWith("atomicMax", "max")
        .Default("");
}

} // namespace

std::string builtinLoadedBy(const Instruction& instruction) {
    const auto* load = dyn_cast<LoadInst>(&instruction);
    if (load == nullptr) {
        return {};
    }
    APInt offset(64, 0);
    const Value* base = load->getPointerOperand()->stripAndAccumulateConstantOffsets(
        load->getModule()->getDataLayout(), offset, true);
    return isa<GlobalVariable>(base) && is_contained(builtinIndices, builtinNameOf(*base)) &&
                   offset.ult(12)
               ? (builtinNameOf(*base) + "." + Twine("xyz"[offset.getZExtValue() / 4])).str()
               : "";
}

Value* TracedValues::bitsOf(IRBuilder<>& builder, Value* value) const {
    Type* type = value->getType();
    if (!elementTypeOf(*type)) {
        return m_tools.word(0);
    }
    const auto bits = static_cast<unsigned>(m_tools.module.getDataLayout().getTypeSizeInBits(type));
    return builder.CreateZExt(builder.CreateBitOrPointerCast(value, builder.getIntNTy(bits)),
                              m_tools.wordType);
}

Value* TracedValues::idOf(Value* value) {
    if (Value* known = m_ids.lookup(value)) {
        return known;
    }
    auto* instruction = dyn_cast<Instruction>(value);
    Value* id = nullptr;
    if (auto* constant = dyn_cast<Constant>(value)) {
        id = m_tables.addConstant(*constant);
    } else if (instruction != nullptr && !isa<AllocaInst>(instruction) &&
               !instruction->isTerminator()) {
        id = makeId(*instruction);
    }
    return m_ids[value] =
               id != nullptr ? id : ConstantInt::get(Type::getInt32Ty(value->getContext()), 0);
}

Value* TracedValues::operation(IRBuilder<>& builder, Instruction& instruction, StringRef label,
                               ArrayRef<Value*> operands) {
    SmallVector<Value*> arguments{m_tables.add({.text = label, .type = instruction.getType()}),
                                  bitsOf(builder, &instruction),
                                  builder.getInt32(std::min<std::uint32_t>(operands.size(), 3))};
    for (std::size_t operand = 0; operand < 3; ++operand) {
        arguments.push_back(operand < operands.size() ? idOf(operands[operand])
                                                      : builder.getInt32(0));
    }
    return m_tools.call(builder, "__sv_trace_operation", builder.getInt32Ty(), arguments);
}

Value* TracedValues::makePhi(PHINode& phi) {
    if (const StringRef label = choiceLabel(phi); !label.empty()) {
        IRBuilder<> builder(phi.getParent(), phi.getParent()->getFirstInsertionPt());
        return operation(builder, phi, label, {phi.getIncomingValue(1), phi.getIncomingValue(0)});
    }
    IRBuilder<> builder(&phi);
    PHINode* id = builder.CreatePHI(builder.getInt32Ty(), phi.getNumIncomingValues());
    m_ids[&phi] = id;
    for (unsigned way = 0; way < phi.getNumIncomingValues(); ++way) {
        id->addIncoming(idOf(phi.getIncomingValue(way)), phi.getIncomingBlock(way));
    }
    return id;
}

/// Small structs are passed and returned in registers, and each member keeps its own id on the way.
Value* TracedValues::makePart(IRBuilder<>& builder, Instruction& instruction) {
    const auto* inserting = dyn_cast<InsertValueInst>(&instruction);
    Value* whole = instruction.getOperand(0);
    SmallVector<Value*> indices{builder.getInt32(0)};
    for (const unsigned index : inserting != nullptr
                                    ? inserting->getIndices()
                                    : cast<ExtractValueInst>(instruction).getIndices()) {
        indices.push_back(builder.getInt32(index));
    }
    const DataLayout& layout = m_tools.module.getDataLayout();
    Value* offset = m_tools.word(layout.getIndexedOffsetInType(whole->getType(), indices));
    if (inserting == nullptr) {
        return m_tools.call(
            builder, "__sv_trace_slice", builder.getInt32Ty(),
            {idOf(whole), offset, m_tools.word(m_tools.sizeOf(instruction.getType()))});
    }
    Value* part = instruction.getOperand(1);
    return m_tools.call(builder, "__sv_trace_splice", builder.getInt32Ty(),
                        {idOf(whole), m_tools.word(m_tools.sizeOf(whole->getType())), idOf(part),
                         offset, m_tools.word(m_tools.sizeOf(part->getType()))});
}

Value* TracedValues::makeId(Instruction& instruction) {
    if (auto* phi = dyn_cast<PHINode>(&instruction)) {
        return makePhi(*phi);
    }
    const auto* conversion = dyn_cast<CastInst>(&instruction);
    if (isa<GetElementPtrInst, FreezeInst>(instruction) ||
        (conversion != nullptr && conversionLabel(*conversion).empty())) {
        return idOf(instruction.getOperand(0));
    }
    IRBuilder<> builder(instruction.getNextNode());
    builder.SetCurrentDebugLocation(instruction.getDebugLoc());
    if (auto* choice = dyn_cast<SelectInst>(&instruction);
        choice != nullptr && !choice->getCondition()->getType()->isVectorTy()) {
        return builder.CreateSelect(choice->getCondition(), idOf(choice->getTrueValue()),
                                    idOf(choice->getFalseValue()));
    }
    if (isa<ExtractValueInst, InsertValueInst>(instruction)) {
        return makePart(builder, instruction);
    }
    if (auto* call = dyn_cast<CallBase>(&instruction)) {
        SmallVector<Value*> numbers;
        copy_if(call->args(), std::back_inserter(numbers),
                [](const Value* argument) { return !argument->getType()->isPointerTy(); });
        return operation(builder, instruction, functionLabel(*call), numbers);
    }
    if (isa<LoadInst>(instruction)) {
        const std::string builtin = builtinLoadedBy(instruction);
        return builtin.empty() ? nullptr : operation(builder, instruction, builtin, {});
    }
    const auto* comparison = dyn_cast<CmpInst>(&instruction);
    return operation(builder, instruction,
                     conversion != nullptr   ? conversionLabel(*conversion)
                     : comparison != nullptr ? comparisonLabel(*comparison)
                                             : operatorLabel(instruction),
                     SmallVector<Value*>(instruction.operands()));
}

void TracedValues::steer(IRBuilder<>& builder, Value* value) {
    auto* instruction = dyn_cast<Instruction>(value);
    if (isa<Constant, AllocaInst>(value) ||
        (instruction != nullptr && !builtinLoadedBy(*instruction).empty())) {
        return;
    }
    if (instruction != nullptr && !isa<LoadInst, CallBase, PHINode>(instruction)) {
        if (m_steering.insert(value).second ||
            instruction->getParent() != builder.GetInsertBlock()) {
            for (Value* operand : instruction->operands()) {
                steer(builder, operand);
            }
        }
        return;
    }
    m_tools.call(builder, "__sv_trace_steer", m_tools.voidType, {idOf(value)});
}

} // namespace strideview::runtime
