#pragma once

#include "app/steps/scene/element_form.h"

#include <map>

namespace strideview {

/// A byte of an allocation.
struct BytePlace {
    BlockId block = noBlock;
    std::size_t offset = 0;

    bool operator==(const BytePlace&) const = default;
};

/// How the user wants an allocation to be read. It keeps its recorded type unless `scalar` or
/// `pointers` is set.
struct ViewAs {
    std::optional<ElementType> scalar{};
    bool pointers = false;
    /// Zero puts all elements in one row or, in a pitched allocation, keeps the recorded width.
    std::size_t columns = 0;

    bool operator==(const ViewAs&) const = default;
};

using ViewChoices = std::map<BlockId, ViewAs>;

/// How one allocation is cut into cells.
struct BlockForm {
    const ElementForm* element = nullptr;
    /// The shape in elements, as the title gives it. More elements may follow in a last, short row.
    Shape shape;
    /// Zero unless its rows lie a pitch apart.
    std::size_t pitchBytes = 0;
    /// All cells, including those of a short row and a last pointer that is cut off by the end of
    /// the allocation.
    std::size_t cells = 0;
    /// The bytes at the end that belong to no cell and to no padding.
    std::size_t spareBytes = 0;

    /// Whether the allocation holds a single element, such as one struct.
    [[nodiscard]] bool isOneElement() const {
        return shape.rank < 2 && cells == element->parts.size();
    }
    [[nodiscard]] std::size_t cellsPerRow() const { return shape.columns * element->parts.size(); }
    [[nodiscard]] std::size_t widthBytes() const { return shape.columns * element->bytes; }
    [[nodiscard]] std::size_t paddingBytes() const {
        return pitchBytes == 0 ? 0 : pitchBytes - widthBytes();
    }
    [[nodiscard]] std::size_t offsetOf(std::size_t cell) const;
    /// The cell that holds this byte, or else the nearest one before it.
    [[nodiscard]] std::size_t cellNear(std::size_t offset) const;
    [[nodiscard]] const Part& partAt(std::size_t offset) const {
        return element->partOf(cellNear(offset));
    }
    [[nodiscard]] bool inCell(std::size_t offset) const {
        return offset - offsetOf(cellNear(offset)) < partAt(offset).bytes;
    }
    /// "[2][1]"
    [[nodiscard]] std::string subscripts(std::size_t cell) const;
    /// "[2][1].x"
    [[nodiscard]] std::string path(std::size_t cell) const {
        return subscripts(cell) + element->partOf(cell).name;
    }
};

/// The form of every allocation of a trace: as recorded, or as the user chose.
class Forms {
public:
    /// A choice of an element that is larger than the allocation or its pitch is ignored.
    Forms(const Trace& trace, const ViewChoices& choices);
    Forms(const Forms&) = delete;
    Forms& operator=(const Forms&) = delete;

    [[nodiscard]] const BlockForm& of(BlockId block) const { return m_blocks[indexOf(block)]; }

    /// The CUDA array that a texture object reads; noBlock if none.
    [[nodiscard]] BlockId cudaArrayOf(Address texture) const;

private:
    void findTextures(const Trace& trace);
    const ElementForm& recordedElement(const Trace& trace, const Block& block);
    void choose(const Allocation& allocation, const ViewAs& view, BlockForm& form);

    ElementForm m_byte = scalarForm(ElementType::UInt8, "byte");
    ElementForm m_pointer = pointerForm();
    std::map<TypeId, ElementForm> m_recorded;
    std::map<ElementType, ElementForm> m_scalars;
    std::map<Address, BlockId> m_arraysByTexture;
    std::vector<BlockForm> m_blocks;
};

} // namespace strideview
