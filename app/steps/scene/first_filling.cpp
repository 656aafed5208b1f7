#include "app/steps/scene/first_filling.h"

#include "app/steps/scene/pointers.h"

#include <algorithm>

namespace strideview {
namespace {

/// Each step has two ticks: the even one just before its call, and the odd one after it.
using Tick = std::size_t;

struct FirstTarget {
    BytePlace place{};
    Tick stored = 0;
    Tick replaced = tooLarge;
};

/// Walks back through the writes to one pointer, at most `mostWrites` of them.
FirstTarget firstTargetOf(const Trace& trace, BytePlace slot, std::size_t mostWrites) {
    FirstTarget first;
    BytePlace later;
    Tick laterStored = tooLarge;
    Tick replaced = tooLarge;
    Tick tick = 2 * trace.stepCount() - 1;
    for (std::size_t count = 0; count < mostWrites; ++count) {
        const Contents contents = trace.read(slot.block, slot.offset, sizeof(Address),
                                             {tick / 2, tick % 2 == 0 ? 0 : Moment::allRows});
        if (!contents.writer) {
            break;
        }
        const Tick stored = std::min(tick, 2 * *contents.writer + 1);
        const BytePlace target = placeAt(trace, addressIn(contents), *contents.writer);
        replaced = target == later ? replaced : laterStored;
        if (target.block != noBlock &&
            (trace.block(target.block).onDevice() || !trace.block(slot.block).onDevice())) {
            first = {target, stored, replaced};
        }
        if (stored == 0) {
            break;
        }
        later = target;
        laterStored = stored;
        tick = stored - 1;
    }
    return first;
}

} // namespace

FirstFilling firstFillingOf(const Trace& trace, const Forms& forms, BlockId block) {
    constexpr std::size_t mostReads = std::size_t{1} << 18;
    FirstFilling filling{targetsOf(trace, forms, block)};
    // The tables of a declared matrix are filled once, and may be very long.
    const auto declared = [&](const BytePlace& target) {
        return target.block != noBlock && trace.block(target.block).origin;
    };
    if (filling.targets.empty() || std::ranges::any_of(filling.targets, declared)) {
        return filling;
    }
    const BlockForm& form = forms.of(block);
    std::vector<FirstTarget> firsts(form.cells);
    Tick end = tooLarge;
    for (std::size_t cell = 0; cell < form.cells; ++cell) {
        if (form.element->partOf(cell).kind == PartKind::Pointer) {
            firsts[cell] = firstTargetOf(trace, {block, form.offsetOf(cell)},
                                         std::max<std::size_t>(mostReads / form.cells, 6));
            end = form.element->isPointer() ? std::min(end, firsts[cell].replaced) : end;
        }
    }
    for (std::size_t cell = 0; cell < form.cells; ++cell) {
        if (firsts[cell].stored >= end) {
            filling.targets[cell] = {};
        } else if (firsts[cell].place.block != noBlock) {
            filling.targets[cell] = firsts[cell].place;
            filling.completed = std::max(filling.completed, firsts[cell].stored);
        }
    }
    return filling;
}

} // namespace strideview
