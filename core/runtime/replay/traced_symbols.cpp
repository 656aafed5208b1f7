#include "core/runtime/replay/traced_symbols.h"

#include <sstream>

namespace strideview::runtime {
namespace {

void applyDeclaration(const TracedSharedArray& declared, KernelArray& array) {
    array.type = static_cast<ElementType>(declared.type);
    std::istringstream words(declared.layout != nullptr ? declared.layout : "");
    for (std::string word; words >> word;) {
        std::isdigit(word[0]) != 0 ? array.axes.push_back(std::stoul(word))
                                   : array.members.push_back(word);
    }
    // An array of structs with one axis has a row for each struct.
    array.columns = array.axes.size() > 1
                        ? array.axes.back() * std::max<std::size_t>(array.members.size(), 1)
                        : array.members.size();
}

} // namespace

TracedSymbols::TracedSymbols(const TracedProgram& program, const ReplayedLaunch& launch)
    : m_program(program), m_launch(launch) {
    m_symbols.scopeParents.assign(program.scopeParents, program.scopeParents + program.scopeCount);
    for (const TracedInstruction& instruction :
         std::span(program.instructions, program.instructionCount)) {
        m_files.push_back(instruction.line != 0 ? fileOf(instruction.text) : noIndex);
    }
    for (const TracedVariable& variable : std::span(program.variables, program.variableCount)) {
        m_symbols.variables.push_back({variable.name, static_cast<ElementType>(variable.type),
                                       (variable.flags & tracedPointer) != 0,
                                       (variable.flags & tracedParameter) != 0,
                                       fileOf(variable.file), variable.line, variable.scope});
    }
}

std::uint32_t TracedSymbols::fileOf(const char* compiledName) {
    const char* name = Session::current().sources.placeOf(compiledName, 1).file;
    if (name == nullptr) {
        return noIndex;
    }
    std::vector<std::string>& files = m_symbols.files;
    const auto index = static_cast<std::uint32_t>(std::ranges::find(files, name) - files.begin());
    if (index == files.size()) {
        files.emplace_back(name);
    }
    return index;
}

const TracedSharedArray* TracedSymbols::declarationOf(const TrackedAllocation& allocation) const {
    const std::span arrays(m_program.sharedArrays, m_program.sharedArrayCount);
    const auto found = std::ranges::find(arrays, std::bit_cast<const void*>(allocation.address),
                                         &TracedSharedArray::address);
    return found != arrays.end() ? &*found : nullptr;
}

std::optional<ElementType> TracedSymbols::cellTypeOf(const TrackedAllocation& allocation) const {
    if (const TracedSharedArray* declared = declarationOf(allocation)) {
        return static_cast<ElementType>(declared->type);
    }
    if (allocation.data.type != nullptr) {
        return elementOf(*allocation.data.type).scalar;
    }
    const KeptAllocation* kept = m_launch.kept(allocation);
    for (const ElementType type :
         {ElementType::UInt8, ElementType::UInt16, ElementType::UInt32, ElementType::UInt64}) {
        if (kept != nullptr && kept->cellBytes == elementBytes(type)) {
            return type;
        }
    }
    return std::nullopt;
}

std::uint32_t TracedSymbols::arrayOf(const TrackedAllocation& allocation, ElementType accessed) {
    const auto [entry, isNew] =
        m_arrays.try_emplace(&allocation, static_cast<std::uint32_t>(m_symbols.arrays.size()));
    if (isNew) {
        const KeptAllocation* kept = m_launch.kept(allocation);
        const DataType* declared = allocation.data.type;
        const ElementType type = declared != nullptr ? elementOf(*declared).scalar : accessed;
        m_symbols.arrays.push_back(
            {allocation.name.empty() ? "(a kernel's allocation)" : allocation.name,
             allocation.kind == Storage::Shared ? MemorySpace::Shared : MemorySpace::Global,
             kept != nullptr ? kept->id : noBlock, allocation.address, allocation.bytes, type,
             declared != nullptr && declared->kind == TypeKind::Array
                 ? declared->bytes / elementBytes(type)
                 : 0});
        if (const TracedSharedArray* shared = declarationOf(allocation)) {
            applyDeclaration(*shared, m_symbols.arrays.back());
        }
    }
    return entry->second;
}

} // namespace strideview::runtime
