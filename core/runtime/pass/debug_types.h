#pragma once

#include "core/matrix/element_type.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <optional>

namespace strideview::runtime {

/// A number or a pointer inside a variable.
struct TypeLeaf {
    /// ".x", "[2]", or nothing if the variable is itself one.
    std::string path;
    std::uint64_t offset;
    ElementType type;
    bool pointer;
};

/// The first `most` numbers and pointers in a variable of this type. Bit-fields are left out.
std::vector<TypeLeaf> leavesOf(const llvm::DIType* type, std::size_t most);

/// Takes the axes off an array's type, and returns them. It leaves the type of the elements.
std::vector<std::uint64_t> takeAxes(const llvm::DIType*& type);

/// Integers are taken to be signed. A pointer gives UInt64, and a type that is no number nothing.
std::optional<ElementType> elementTypeOf(const llvm::Type& type);

/// Takes out of a module all debugging information but functions and lines.
void keepOnlyLines(llvm::Module& module);

} // namespace strideview::runtime
