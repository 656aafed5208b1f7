#pragma once

#include "core/trace/trace.h"

namespace strideview {

enum class PartKind : std::uint8_t { Number, Pointer, Opaque, Texture };

/// What one cell shows: a scalar, a pointer, bytes of which no more is known, or a texture object.
struct Part {
    /// What follows the element in an expression: ".pos.x", or nothing.
    std::string name;
    std::size_t offset = 0;
    std::size_t bytes = 1;
    PartKind kind = PartKind::Number;
    ElementType scalar = ElementType::UInt8;
};

/// Whether the part refers to an allocation, as a pointer or a texture object does.
inline bool isReference(const Part& part) {
    return part.kind == PartKind::Pointer || part.kind == PartKind::Texture;
}

/// Returns how many of a part's bytes its cell reads. An opaque part may be large and shows no
/// value, so its first byte stands for all.
inline std::size_t shownBytes(const Part& part) {
    return part.kind == PartKind::Opaque ? 1 : part.bytes;
}

/// A type, flattened into one part for each cell. In an array of the type, the numbering of cells
/// continues from one element to the next.
struct ElementForm {
    std::string name;
    std::size_t bytes = 1;
    /// There is at least one part. They are sorted by offset, lie inside the element and do not
    /// overlap.
    std::vector<Part> parts;
    /// True if any part is a pointer or a texture object.
    bool hasPointers = false;

    [[nodiscard]] const Part& partOf(std::size_t cell) const { return parts[cell % parts.size()]; }
    [[nodiscard]] std::size_t offsetOf(std::size_t cell) const;
    /// The cell that holds this byte, or else the nearest one before it in its element.
    [[nodiscard]] std::size_t cellAt(std::size_t offset) const;
    /// Whether the element is drawn as a single pointer. A std::vector is too.
    [[nodiscard]] bool isPointer() const {
        return hasPointers && parts.size() == 1 && parts.front().name.empty();
    }
};

/// Fields that overlap an earlier one or leave their struct are left out.
ElementForm formOf(const Trace& trace, TypeId type);
ElementForm scalarForm(ElementType scalar, std::string_view name);
ElementForm pointerForm();

} // namespace strideview
