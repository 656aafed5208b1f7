#include "core/replay/symbols.h"

#include "core/base/error.h"
#include "core/matrix/element.h"

#include <algorithm>

namespace strideview {
namespace {

Element elementOf(ElementType type, std::uint64_t bits) {
    const std::array<std::uint64_t, 2> wide{bits, 0};
    return {type, reinterpret_cast<const std::byte*>(wide.data())};
}

/// "v" for "v.x" and "v[2]".
std::string_view wholeNameOf(const KernelVariable& variable) {
    return std::string_view(variable.name).substr(0, variable.name.find_first_of(".["));
}

} // namespace

SourcePlace KernelSymbols::place(std::uint32_t file, std::uint32_t line) const {
    return file < files.size() ? SourcePlace{files[file], line} : SourcePlace();
}

std::vector<std::uint32_t> KernelSymbols::variablesAt(std::uint32_t scope,
                                                      std::uint32_t line) const {
    std::vector<std::uint32_t> found;
    for (; scope < scopeParents.size(); scope = scopeParents[scope]) {
        const auto inner = static_cast<std::ptrdiff_t>(found.size());
        for (std::uint32_t index = 0; index < variables.size(); ++index) {
            const KernelVariable& variable = variables[index];
            if (variable.scope == scope && (variable.line <= line || variable.parameter) &&
                std::none_of(found.begin(), found.begin() + inner, [&](std::uint32_t other) {
                    return wholeNameOf(variables[other]) == wholeNameOf(variable);
                })) {
                found.push_back(index);
            }
        }
    }
    std::ranges::sort(
        found, {}, [this](std::uint32_t index) { return std::pair(variables[index].line, index); });
    return found;
}

void KernelSymbols::check() const {
    constexpr std::size_t largestSharedBytes = std::size_t{1} << 20;
    bool sound = true;
    for (std::size_t scope = 0; scope < scopeParents.size(); ++scope) {
        sound = sound && (scopeParents[scope] < scope || scopeParents[scope] == noIndex);
    }
    for (const KernelVariable& variable : variables) {
        sound = sound && variable.type <= ElementType::Float64;
    }
    std::size_t sharedBytes = 0;
    for (const KernelArray& array : arrays) {
        sound = sound && array.type <= ElementType::Float64 && array.space <= MemorySpace::Shared &&
                array.columns <= array.bytes && std::ranges::count(array.axes, 0) == 0;
        sharedBytes =
            saturatingAdd(sharedBytes, array.space == MemorySpace::Shared ? array.bytes : 0);
    }
    if (!sound || sharedBytes > largestSharedBytes) {
        throw Error("a replay's answer has impossible variables or arrays");
    }
}

std::string valueText(ElementType type, std::uint64_t bits, std::size_t characters) {
    // An integer is never rounded in a text of the usual length.
    const bool whole = kindOf(type) != 'f' && characters >= 12;
    return whole ? elementOf(type, bits).exactText() : elementOf(type, bits).shortText(characters);
}

double valueOf(ElementType type, std::uint64_t bits) {
    return elementOf(type, bits).shade();
}

} // namespace strideview
