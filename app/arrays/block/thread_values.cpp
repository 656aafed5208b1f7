#include "app/arrays/block/thread_values.h"

#include "core/replay/block_cursor.h"
#include "core/replay/cells.h"

#include <algorithm>

namespace strideview {

std::vector<LineValue> valuesOfThread(const Trace& trace, const BlockCursor& cursor,
                                      std::uint32_t thread) {
    const BlockReplay& replay = cursor.replay();
    const KernelSymbols& symbols = replay.symbols;
    std::vector<std::uint32_t> assigned;
    for (const BlockEvent& event : replay.eventsOf(cursor.step())) {
        if (event.kind == BlockEventKind::Assignment && event.thread == thread) {
            assigned.push_back(event.target);
        }
    }
    std::vector<std::uint32_t> shown = cursor.variablesInScope();
    for (const std::uint32_t index : assigned) {
        if (std::ranges::count(shown, index) == 0) {
            shown.push_back(index);
        }
    }
    std::vector<LineValue> values;
    for (const std::uint32_t index : shown) {
        const KernelVariable& variable = symbols.variables[index];
        const std::optional<std::uint64_t> now = cursor.value(thread, index);
        if (!now) {
            continue;
        }
        const auto textOf = [&](std::uint64_t bits) {
            return variable.pointer
                       ? variableText(trace, replay.launchStep, symbols, variable, bits)
                       : valueText(variable.type, bits, 8);
        };
        const bool changed = !variable.parameter && std::ranges::count(assigned, index) > 0;
        const auto before =
            changed && !variable.pointer ? cursor.valueBefore(thread, index) : std::nullopt;
        const std::string from = variable.pointer ? "→ " : before ? textOf(*before) + " → " : "";
        values.push_back(
            {changed ? replay.placeOf(cursor.step()) : symbols.place(variable.file, variable.line),
             QString::fromStdString(variable.name + ' ' + from + textOf(*now)), changed});
    }
    return values;
}

} // namespace strideview
