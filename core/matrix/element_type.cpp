#include "core/matrix/element_type.h"

namespace strideview {
namespace {

struct ElementFacts {
    std::string_view name;
    std::string_view cudaName;
    char kind;
    std::size_t bytes;
};

const ElementFacts& factsOf(ElementType type) {
    static constexpr std::array<ElementFacts, allElementTypes.size()> facts{{
        {"bool", "bool", 'b', 1},
        {"int8", "int8_t", 'i', 1},
        {"uint8", "uint8_t", 'u', 1},
        {"int16", "short", 'i', 2},
        {"uint16", "uint16_t", 'u', 2},
        {"int32", "int", 'i', 4},
        {"uint32", "unsigned", 'u', 4},
        {"int64", "int64_t", 'i', 8},
        {"uint64", "uint64_t", 'u', 8},
        {"float16", "half", 'f', 2},
        {"float32", "float", 'f', 4},
        {"float64", "double", 'f', 8},
        {"complex64", "cuComplex", 'c', 8},
        {"complex128", "cuDoubleComplex", 'c', 16},
        {"bfloat16", "__nv_bfloat16", 'f', 2},
    }};
    return facts.at(static_cast<std::size_t>(type));
}

} // namespace

std::string_view nameOf(ElementType type) {
    return factsOf(type).name;
}

std::string_view cudaNameOf(ElementType type) {
    return factsOf(type).cudaName;
}

char kindOf(ElementType type) {
    return factsOf(type).kind;
}

std::size_t elementBytes(ElementType type) {
    return factsOf(type).bytes;
}

} // namespace strideview
