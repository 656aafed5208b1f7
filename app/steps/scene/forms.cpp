#include "app/steps/scene/forms.h"

#include <algorithm>
#include <cstring>
#include <fmt/core.h>

namespace strideview {
namespace {

void countCells(const Allocation& allocation, BlockForm& form) {
    const ElementForm& element = *form.element;
    const bool takesTail = form.pitchBytes == 0 && form.shape.rank < 3;
    const std::size_t elements =
        takesTail ? allocation.bytes / element.bytes : form.shape.elements();
    form.cells = elements * element.parts.size();
    form.spareBytes =
        allocation.bytes - (form.pitchBytes == 0 ? elements * element.bytes
                                                 : form.shape.totalRows() * form.pitchBytes);
    if (takesTail && form.spareBytes > 0 && element.isPointer() &&
        element.bytes == sizeof(Address)) {
        ++form.cells;
        form.spareBytes = 0;
    }
}

bool isHandle(const Trace& trace, const Block& block) {
    return block.type && trace.type(*block.type).kind == TypeKind::Handle &&
           trace.type(*block.type).bytes == sizeof(Address);
}

} // namespace

std::size_t BlockForm::offsetOf(std::size_t cell) const {
    return pitchBytes == 0
               ? element->offsetOf(cell)
               : cell / cellsPerRow() * pitchBytes + element->offsetOf(cell % cellsPerRow());
}

std::size_t BlockForm::cellNear(std::size_t offset) const {
    const std::size_t cell =
        pitchBytes == 0 ? element->cellAt(offset)
                        : offset / pitchBytes * cellsPerRow() +
                              std::min(element->cellAt(offset % pitchBytes), cellsPerRow() - 1);
    return std::min(cell, cells - 1);
}

std::string BlockForm::subscripts(std::size_t cell) const {
    const std::size_t index = cell / element->parts.size();
    if (shape.rank == 3) {
        return shape.subscripts(shape.cellAt(index));
    }
    if (shape.rank == 2) {
        return fmt::format("[{}][{}]", index / shape.columns, index % shape.columns);
    }
    return shape.rank == 0 && index == 0 ? std::string() : fmt::format("[{}]", index);
}

Forms::Forms(const Trace& trace, const ViewChoices& choices) {
    findTextures(trace);
    m_blocks.reserve(trace.blockCount());
    for (std::size_t index = 0; index < trace.blockCount(); ++index) {
        const auto id = static_cast<BlockId>(index);
        const Block& block = trace.block(id);
        const Allocation& allocation = block.allocation;
        BlockForm form{&recordedElement(trace, block), block.shape};
        const std::size_t pitch =
            allocation.pitchBytes <= allocation.bytes ? allocation.pitchBytes : 0;
        if (!block.type && pitch != 0) {
            form.shape = Shape::matrix(allocation.bytes / pitch, pitch);
        }
        form.pitchBytes = form.widthBytes() <= pitch ? pitch : 0;
        if (const auto choice = choices.find(id); choice != choices.end()) {
            choose(allocation, choice->second, form);
        }
        countCells(allocation, form);
        m_blocks.push_back(form);
    }
}

/// A step that stores one handle and describes a CUDA array has made a texture object for it.
void Forms::findTextures(const Trace& trace) {
    for (const StepGroup& group : trace.groups()) {
        if (!group.label.starts_with("cudaCreateTextureObject")) {
            continue;
        }
        for (std::size_t index = group.first; index < group.first + group.count; ++index) {
            const Step step = trace.step(index);
            if (step.writes.size() != 1 || step.descriptions.size() != 1) {
                continue;
            }
            const Region& slot = step.writes.front().region;
            const BlockId array = step.descriptions.front().block;
            if (slot.widthBytes == sizeof(Address) && trace.block(array).allocation.opaque) {
                const Contents stored =
                    trace.read(slot.block, slot.offset, sizeof(Address), {index});
                Address texture = 0;
                std::memcpy(&texture, stored.bytes.data(), sizeof texture);
                m_arraysByTexture.emplace(texture, array);
            }
        }
    }
}

BlockId Forms::cudaArrayOf(Address texture) const {
    const auto found = m_arraysByTexture.find(texture);
    return found == m_arraysByTexture.end() ? noBlock : found->second;
}

const ElementForm& Forms::recordedElement(const Trace& trace, const Block& block) {
    if (!block.type) {
        return m_byte;
    }
    const auto [entry, isNew] = m_recorded.try_emplace(*block.type);
    if (isNew) {
        entry->second = formOf(trace, *block.type);
        if (isHandle(trace, block) && !m_arraysByTexture.empty()) {
            entry->second.parts.front().kind = PartKind::Texture;
            entry->second.hasPointers = true;
        }
    }
    return entry->second;
}

void Forms::choose(const Allocation& allocation, const ViewAs& view, BlockForm& form) {
    const ElementForm* element = view.pointers ? &m_pointer : form.element;
    if (const auto& scalar = view.scalar) {
        element =
            &m_scalars.try_emplace(*scalar, scalarForm(*scalar, cudaNameOf(*scalar))).first->second;
    }
    const std::size_t most =
        (form.pitchBytes != 0 ? form.pitchBytes : allocation.bytes) / element->bytes;
    if (most == 0) {
        return;
    }
    if (form.pitchBytes != 0) {
        const std::size_t recorded = form.widthBytes() / element->bytes;
        form.shape.columns =
            std::clamp<std::size_t>(view.columns != 0 ? view.columns : recorded, 1, most);
        form.shape.rank = std::max<std::uint8_t>(form.shape.rank, 2);
    } else if (view.columns == 0 || view.columns >= most) {
        form.shape = Shape::vector(most);
    } else {
        form.shape = Shape::matrix(most / view.columns, view.columns);
    }
    form.element = element;
}

} // namespace strideview
