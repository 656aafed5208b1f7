#include "core/runtime/pass/debug_types.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

std::optional<ElementType> integerType(std::uint64_t bits, bool isSigned) {
    switch (bits) {
    case 8:
        return isSigned ? ElementType::Int8 : ElementType::UInt8;
    case 16:
        return isSigned ? ElementType::Int16 : ElementType::UInt16;
    case 32:
        return isSigned ? ElementType::Int32 : ElementType::UInt32;
    case 64:
        return isSigned ? ElementType::Int64 : ElementType::UInt64;
    default:
        return std::nullopt;
    }
}

std::optional<ElementType> numberType(const DIBasicType& type) {
    const std::uint64_t bits = type.getSizeInBits();
    if (type.getEncoding() == dwarf::DW_ATE_boolean) {
        return ElementType::Bool;
    }
    if (type.getEncoding() != dwarf::DW_ATE_float) {
        return integerType(bits, type.getSignedness() == DIBasicType::Signedness::Signed);
    }
    if (bits == 16) {
        return type.getName() == "__bf16" ? ElementType::BFloat16 : ElementType::Float16;
    }
    return bits == 32   ? std::optional(ElementType::Float32)
           : bits == 64 ? std::optional(ElementType::Float64)
                        : std::nullopt;
}

/// Looks through typedefs, const and volatile.
const DIType* plainType(const DIType* type) {
    const auto* derived = dyn_cast_or_null<DIDerivedType>(type);
    return derived != nullptr && derived->getSizeInBits() == 0 ? plainType(derived->getBaseType())
                                                               : type;
}

std::uint64_t lengthOf(const DINode* axis) {
    const auto* range = dyn_cast<DISubrange>(axis);
    const auto* length =
        range != nullptr ? dyn_cast_if_present<ConstantInt*>(range->getCount()) : nullptr;
    return length != nullptr && !length->isNegative() ? length->getZExtValue() : 0;
}

class LeafFinder {
public:
    explicit LeafFinder(std::size_t most) : m_most(most) {}

    void add(const DIType* declared, const std::string& path, std::uint64_t offset) {
        const DIType* type = plainType(declared);
        if (type == nullptr || leaves.size() == m_most) {
            return;
        }
        const auto* composite = dyn_cast<DICompositeType>(type);
        if (const auto* basic = dyn_cast<DIBasicType>(type)) {
            if (const std::optional<ElementType> number = numberType(*basic)) {
                leaves.push_back({path, offset, *number, false});
            }
        } else if (composite == nullptr) {
            leaves.push_back({path, offset, ElementType::UInt64, true});
        } else if (type->getTag() == dwarf::DW_TAG_array_type) {
            addElements(*composite, 0, type->getSizeInBits() / 8, path, offset);
        } else if (type->getTag() == dwarf::DW_TAG_enumeration_type) {
            if (const std::optional<ElementType> number =
                    integerType(type->getSizeInBits(), true)) {
                leaves.push_back({path, offset, *number, false});
            }
        } else if (type->getTag() != dwarf::DW_TAG_class_type || !type->getName().empty()) {
            // A class without a name is a lambda, whose captures only repeat other variables.
            addMembers(*composite, path, offset);
        }
    }

    std::vector<TypeLeaf> leaves;

private:
    void addElements(const DICompositeType& array, unsigned axis, std::uint64_t bytes,
                     const std::string& path, std::uint64_t offset) {
        if (axis == array.getElements().size()) {
            add(array.getBaseType(), path, offset);
            return;
        }
        const std::uint64_t count = lengthOf(array.getElements()[axis]);
        for (std::uint64_t index = 0; index < count && index < m_most && leaves.size() < m_most;
             ++index) {
            addElements(array, axis + 1, bytes / count, path + "[" + std::to_string(index) + "]",
                        offset + index * (bytes / count));
        }
    }

    void addMembers(const DICompositeType& record, const std::string& path, std::uint64_t offset) {
        for (const DINode* element : record.getElements()) {
            const auto* member = dyn_cast<DIDerivedType>(element);
            if (member == nullptr || member->isStaticMember() || member->isBitField() ||
                member->isArtificial() || member->getName().starts_with("__") ||
                (member->getTag() != dwarf::DW_TAG_member &&
                 member->getTag() != dwarf::DW_TAG_inheritance)) {
                continue;
            }
            add(member->getBaseType(),
                member->getName().empty() ? path : path + "." + member->getName().str(),
                offset + member->getOffsetInBits() / 8);
            if (record.getTag() == dwarf::DW_TAG_union_type) {
                return;
            }
        }
    }

    std::size_t m_most;
};

} // namespace

std::vector<TypeLeaf> leavesOf(const DIType* type, std::size_t most) {
    LeafFinder finder(most);
    finder.add(type, "", 0);
    return std::move(finder.leaves);
}

std::vector<std::uint64_t> takeAxes(const DIType*& type) {
    std::vector<std::uint64_t> axes;
    for (type = plainType(type); type != nullptr && type->getTag() == dwarf::DW_TAG_array_type;
         type = plainType(cast<DICompositeType>(type)->getBaseType())) {
        for (const DINode* axis : cast<DICompositeType>(type)->getElements()) {
            axes.push_back(lengthOf(axis));
        }
    }
    return axes;
}

std::optional<ElementType> elementTypeOf(const Type& type) {
    if (type.isIntegerTy()) {
        return type.isIntegerTy(1) ? ElementType::Bool
                                   : integerType(type.getIntegerBitWidth(), true);
    }
    if (type.is16bitFPTy()) {
        return type.isHalfTy() ? ElementType::Float16 : ElementType::BFloat16;
    }
    return type.isFloatTy()     ? std::optional(ElementType::Float32)
           : type.isDoubleTy()  ? std::optional(ElementType::Float64)
           : type.isPointerTy() ? std::optional(ElementType::UInt64)
                                : std::nullopt;
}

void keepOnlyLines(Module& module) {
    for (Function& function : module) {
        for (Instruction& instruction : instructions(function)) {
            instruction.dropDbgRecords();
        }
        if (DISubprogram* subprogram = function.getSubprogram()) {
            subprogram->replaceRetainedNodes(nullptr);
        }
    }
    for (GlobalVariable& global : module.globals()) {
        global.eraseMetadata(LLVMContext::MD_dbg);
    }
    for (DICompileUnit* unit : module.debug_compile_units()) {
        unit->replaceGlobalVariables(nullptr);
        unit->replaceImportedEntities(nullptr);
        unit->replaceEnumTypes(nullptr);
        unit->replaceRetainedTypes(nullptr);
    }
}

} // namespace strideview::runtime
