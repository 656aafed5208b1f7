#include "app/steps/scene/pointers.h"

#include "core/layout/layout.h"

#include <algorithm>
#include <cstring>

namespace strideview {
namespace {

std::vector<BytePlace> targetsAt(const Trace& trace, const Forms& forms, BlockId block,
                                 std::size_t step) {
    const BlockForm& form = forms.of(block);
    const Contents contents =
        trace.read(block, 0, form.offsetOf(form.cells - 1) + sizeof(Address), {step});
    std::vector<BytePlace> targets(form.cells);
    bool any = false;
    for (std::size_t cell = 0; cell < form.cells; ++cell) {
        if (const Part& part = form.element->partOf(cell); isReference(part)) {
            const Address value = addressIn(contents, form.offsetOf(cell));
            targets[cell] = part.kind == PartKind::Texture ? BytePlace{forms.cudaArrayOf(value)}
                                                           : placeAt(trace, value, step);
            any = any || targets[cell].block != noBlock;
        }
    }
    return any ? targets : std::vector<BytePlace>();
}

} // namespace

Address addressIn(const Contents& contents, std::size_t offset) {
    Address address = 0;
    std::memcpy(&address, &contents.bytes[offset], sizeof address);
    return address;
}

BytePlace placeAt(const Trace& trace, Address address, std::size_t step) {
    BlockId block = trace.blockAt(address, step);
    if (block == noBlock) {
        block = trace.blockAt(address, trace.stepCount());
    }
    return {block, block == noBlock ? 0 : address - trace.block(block).allocation.address};
}

std::vector<BytePlace> targetsOf(const Trace& trace, const Forms& forms, BlockId block) {
    constexpr std::size_t mostBytes = std::size_t{64} << 20;
    constexpr int mostTries = 6;
    const BlockForm& form = forms.of(block);
    const std::optional<std::size_t> last = trace.block(block).history.lastStep();
    if (!form.element->hasPointers || !last || form.cells > maxTableSlots ||
        trace.block(block).allocation.bytes > mostBytes) {
        return {};
    }
    const std::vector<Part>& parts = form.element->parts;
    const std::size_t firstPointer = std::ranges::find_if(parts, isReference)->offset;
    std::size_t step = *last;
    for (int tries = 0; tries < mostTries; ++tries) {
        if (auto targets = targetsAt(trace, forms, block, step); !targets.empty()) {
            return targets;
        }
        const auto writer = trace.read(block, firstPointer, sizeof(Address), {step}).writer;
        if (writer.value_or(0) == 0) {
            break;
        }
        step = *writer - 1;
    }
    return {};
}

} // namespace strideview
