#include "core/runtime/pass/traced_tables.h"

#include "core/runtime/pass/debug_types.h"

namespace strideview::runtime {

using namespace llvm;

ConstantInt* TracedTables::half(std::uint64_t value) const {
    return ConstantInt::get(Type::getInt32Ty(m_tools.module.getContext()), value);
}

Constant* TracedTables::textOf(StringRef text) {
    if (text.empty()) {
        return ConstantPointerNull::get(m_tools.pointerType);
    }
    Constant*& known = m_texts[text];
    if (known == nullptr) {
        known = m_tools.data({ConstantDataArray::getString(m_tools.module.getContext(), text)});
    }
    return known;
}

ConstantInt* TracedTables::add(const Entry& entry) {
    const std::optional<ElementType> type =
        entry.type != nullptr ? elementTypeOf(*entry.type) : std::nullopt;
    m_instructions.push_back(ConstantStruct::getAnon(
        {textOf(entry.text), m_tools.word(entry.number), half(entry.line), half(entry.scope),
         half(entry.order), half(entry.variable),
         half(static_cast<std::uint64_t>(type.value_or(ElementType::UInt64))), half(entry.flags)}));
    return half(m_instructions.size() - 1);
}

void TracedTables::describeBytes(Type* type, std::uint64_t offset, std::string& layout) const {
    if (const std::optional<ElementType> number = elementTypeOf(*type)) {
        layout[offset] = static_cast<char>(static_cast<int>(*number) + 1);
    } else if (auto* record = dyn_cast<StructType>(type)) {
        const StructLayout& members = *m_tools.module.getDataLayout().getStructLayout(record);
        for (unsigned member = 0; member < record->getNumElements(); ++member) {
            describeBytes(record->getElementType(member), offset + members.getElementOffset(member),
                          layout);
        }
    } else {
        // What is no array or vector, such as a 128-bit integer, is taken byte by byte.
        Type* element = type->isArrayTy() || type->isVectorTy()
                            ? type->getContainedType(0)
                            : Type::getInt8Ty(type->getContext());
        const std::uint64_t bytes = m_tools.module.getDataLayout().getTypeStoreSize(type);
        for (std::uint64_t at = 0; at < bytes; at += m_tools.sizeOf(element)) {
            describeBytes(element, offset + at, layout);
        }
    }
}

ConstantInt* TracedTables::addAccess(Type* type, std::uint32_t flags) {
    constexpr std::uint64_t longestLayout = 1024;
    const std::uint64_t bytes =
        type != nullptr ? m_tools.module.getDataLayout().getTypeStoreSize(type).getFixedValue() : 0;
    std::string layout(bytes <= longestLayout ? bytes : 0, '\0');
    if (!layout.empty()) {
        describeBytes(type, 0, layout);
    }
    return add({.text = layout, .number = bytes, .flags = flags});
}

ConstantInt* TracedTables::addConstant(Constant& constant) {
    const auto* integer =
        dyn_cast<ConstantInt>(isa<ConstantPointerNull>(constant) ? m_tools.word(0) : &constant);
    const auto* real = dyn_cast<ConstantFP>(&constant);
    if ((integer == nullptr && real == nullptr) || !elementTypeOf(*constant.getType())) {
        return half(0);
    }
    ConstantInt*& known = m_constants[&constant];
    if (known == nullptr) {
        const APInt bits =
            real != nullptr ? real->getValue().bitcastToAPInt() : integer->getValue();
        known = add({.number = bits.getZExtValue(), .type = constant.getType()});
    }
    return known;
}

std::uint32_t TracedTables::scopeOf(const DILocalScope* scope) {
    scope = scope->getNonLexicalBlockFileScope();
    if (const auto known = m_scopes.find(scope); known != m_scopes.end()) {
        return known->second;
    }
    const auto* block = dyn_cast<DILexicalBlock>(scope);
    const std::uint32_t parent = block != nullptr ? scopeOf(block->getScope()) : nothingTraced;
    m_scopeParents.push_back(half(parent));
    return m_scopes[scope] = static_cast<std::uint32_t>(m_scopeParents.size() - 1);
}

TracedTables::Variables TracedTables::addVariable(const DILocalVariable& variable) {
    constexpr std::size_t mostMembers = 64;
    const auto first = static_cast<std::uint32_t>(m_variables.size());
    for (const TypeLeaf& leaf : leavesOf(variable.getType(), mostMembers)) {
        m_variables.push_back(ConstantStruct::getAnon(
            {textOf(variable.getName().str() + leaf.path), textOf(variable.getFilename()),
             m_tools.word(leaf.offset), half(variable.getLine()),
             half(scopeOf(variable.getScope())), half(static_cast<std::uint64_t>(leaf.type)),
             half((leaf.pointer ? tracedPointer : 0) |
                  (variable.isParameter() ? tracedParameter : 0))}));
    }
    return {first, static_cast<std::uint32_t>(m_variables.size()) - first};
}

void TracedTables::addSharedArray(GlobalVariable& array) {
    constexpr std::size_t mostMembers = 64;
    SmallVector<DIGlobalVariableExpression*> debug;
    array.getDebugInfo(debug);
    const DIType* type = debug.empty() ? nullptr : debug[0]->getVariable()->getType();
    std::string layout;
    for (const std::uint64_t axis : takeAxes(type)) {
        layout += std::to_string(axis) + " ";
    }
    const std::vector<TypeLeaf> leaves = leavesOf(type, mostMembers);
    for (std::size_t member = 0; member < leaves.size(); ++member) {
        if (leaves[member].type != leaves[0].type ||
            leaves[member].offset * leaves.size() != member * type->getSizeInBits() / 8) {
            return;
        }
        layout += leaves[member].path.empty() ? "" : leaves[member].path + " ";
    }
    if (!leaves.empty()) {
        m_sharedArrays.push_back(ConstantStruct::getAnon(
            {&array, textOf(layout), m_tools.word(static_cast<std::uint64_t>(leaves[0].type))}));
    }
}

void TracedTables::addFunction(Constant* plain, Constant* traced) {
    m_functions.push_back(ConstantStruct::getAnon({plain, traced}));
}

Constant* TracedTables::program() {
    std::vector<Constant*> fields;
    for (const auto* table :
         {&m_instructions, &m_variables, &m_scopeParents, &m_functions, &m_sharedArrays}) {
        fields.push_back(table->empty()
                             ? static_cast<Constant*>(ConstantPointerNull::get(m_tools.pointerType))
                             : m_tools.data(*table));
        fields.push_back(m_tools.word(table->size()));
    }
    return m_tools.data(fields);
}

} // namespace strideview::runtime
