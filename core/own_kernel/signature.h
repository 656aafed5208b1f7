#pragma once

#include "core/matrix/element_type.h"

#include <optional>
#include <string>
#include <vector>

namespace strideview {

enum class ParameterKind : std::uint8_t {
    /// A number, or a struct of numbers of one type, such as int2.
    Number,
    Pointer,
    /// T**
    PointerTable,
    /// cudaPitchedPtr
    PitchedPointer,
    /// cudaTextureObject_t
    Texture,
    /// Strideview cannot make a value for it.
    Other,
};

/// A parameter of a kernel, as the compiler has described it.
struct Parameter {
    std::string name;
    /// Its type as it is written: "const float*".
    std::string declared;
    ParameterKind kind = ParameterKind::Other;
    /// The type of the number, or of the numbers that it points to. The types void*, cudaPitchedPtr
    /// and cudaTextureObject_t do not tell it.
    std::optional<ElementType> type{};
    /// How many of those numbers make one element: 4 for a uchar4.
    std::size_t lanes = 1;
    /// The element's type in C++: "uchar4".
    std::string element{};
    bool pointsToConst = false;
    /// N for a parameter such as `float a[][N]`, and otherwise 0.
    std::size_t fixedColumns = 0;

    [[nodiscard]] bool isArray() const {
        return kind != ParameterKind::Number && kind != ParameterKind::Other;
    }
};

/// What a kernel's compiled code does, together with the functions that it calls.
struct KernelTraits {
    /// Up to which of x, y and z it reads threadIdx and blockIdx: from 0 for none to 3 for z.
    std::size_t threadAxes = 0;
    std::size_t blockAxes = 0;
    bool hasBarriers = false;
    bool hasAtomics = false;
    bool hasDynamicShared = false;
    bool readsLayeredTexture = false;

    [[nodiscard]] std::size_t axes() const { return std::max(threadAxes, blockAxes); }
};

/// A kernel, or a host function such as solve() that takes device pointers and launches kernels
/// itself.
struct Signature {
    /// As a call spells it: "filters::blur<float, 3>".
    std::string name;
    /// Its name in the compiled code.
    std::string symbol;
    bool onHost = false;
    std::vector<Parameter> parameters{};
    KernelTraits traits{};
};

} // namespace strideview
