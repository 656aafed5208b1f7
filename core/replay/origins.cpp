#include "core/replay/origins.h"

#include "core/base/text.h"
#include "core/replay/file_clause.h"
#include "core/trace/coverage_map.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fmt/format.h>

namespace strideview {
namespace {

bool regionHolds(const Region& region, const Cell& cell) {
    return region.block == cell.block && region.packedAt(cell.offset);
}

bool recordsWrite(const Step& step, const Cell& cell, bool beforeCall) {
    return std::ranges::any_of(step.writes, [&](const Write& write) {
        return write.beforeCall == beforeCall && regionHolds(write.region, cell);
    });
}

bool isWritten(const Trace& trace, const Cell& cell, Moment moment) {
    return !trace.read(cell.block, cell.offset, 1, moment).all(ByteState::NeverWritten);
}

bool changedBeforeCall(const Trace& trace, const Cell& cell, std::size_t step) {
    return step == 0 || !isWritten(trace, cell, {step - 1}) ||
           bitsAt(trace, cell, {step - 1}) != bitsAt(trace, cell, {step, 0});
}

/// A step records the whole range from the first byte that was written to the last. So whether a
/// cell in between was written has to be asked of the coverage, or guessed from a change.
std::optional<Origin> callAsOrigin(const Trace& trace, const Cell& cell, std::size_t index,
                                   const Step& step) {
    Origin origin{.cell = cell, .step = index};
    if (step.place) {
        origin.places = {*step.place};
    }
    if (step.launch && step.launch->coverage) {
        const Coverage* coverage = coverageOf(*step.launch, cell.block);
        if (coverage == nullptr || coverage->elementsWritten == 0) {
            return std::nullopt;
        }
        CoverageMap map(trace, *coverage);
        origin.kind = OriginKind::Kernel;
        origin.thread = map.at(cell.offset, elementBytes(cell.type)).writer;
        return origin.thread || !map.hasMaps() ? std::optional(origin) : std::nullopt;
    }
    if (step.transfer && regionHolds(step.transfer->to, cell)) {
        const Region& from = step.transfer->from;
        const std::size_t offset = from.offsetOf(*step.transfer->to.packedAt(cell.offset));
        origin.kind = OriginKind::Copy;
        if (from.block != noBlock && offset < trace.block(from.block).allocation.bytes) {
            origin.source = {from.block, offset, cell.type};
        }
        return origin;
    }
    origin.kind = step.launch ? OriginKind::Kernel : OriginKind::Fill;
    return isWritten(trace, cell, {index}) && !step.transfer ? std::optional(origin) : std::nullopt;
}

Origin hostAsOrigin(const Trace& trace, const Cell& cell, std::size_t index, const Step& step) {
    const Allocation& allocation = trace.block(cell.block).allocation;
    Origin origin{allocation.side == Side::Device ? OriginKind::InitialValue : OriginKind::HostCode,
                  cell, index};
    for (const HostStore& store : step.hostStores) {
        if (store.block == cell.block && cell.offset - store.offset < store.bytes &&
            std::ranges::count(origin.places, store.place) == 0) {
            origin.places.push_back(store.place);
        }
    }
    return origin;
}

std::string linesText(const Trace& trace, const std::vector<SourcePlace>& places) {
    std::vector<std::string> lines(places.size());
    std::ranges::transform(places, lines.begin(), [&trace](const SourcePlace& place) {
        return std::to_string(place.line) + fileClause(trace, place);
    });
    return lines.empty() ? "" : fmt::format(" on line {}", fmt::join(lines, " or "));
}

/// The first NaN that a launch has written into a region.
std::optional<Cell> nanIn(const Trace& trace, std::size_t step, const Region& region,
                          const Progress& progress) {
    const Block& block = trace.block(region.block);
    if (!block.type || (trace.type(*block.type).kind == TypeKind::Scalar &&
                        kindOf(trace.type(*block.type).scalar) != 'f')) {
        return std::nullopt;
    }
    // The upper four bytes of either kind of NaN have all these bits of the exponent set.
    constexpr std::uint32_t exponentBits = 0x7f80'0000;
    constexpr std::size_t portion = std::size_t{1} << 20;
    for (std::size_t start = region.offset / 4 * 4; start < region.endOffset(); start += portion) {
        progress.report(step, trace.stepCount());
        const Contents contents =
            trace.read(region.block, start, std::min(portion, region.endOffset() - start), {step});
        for (std::size_t at = 0; at + 4 <= contents.bytes.size(); at += 4) {
            std::uint32_t word = 0;
            std::memcpy(&word, &contents.bytes[at], sizeof word);
            if ((word & exponentBits) != exponentBits) {
                continue;
            }
            const Cell cell = cellAt(trace, region.block, start + at);
            const std::optional<std::uint64_t> bits = bitsAt(trace, cell, {step});
            if (bits && std::isnan(valueOf(cell.type, *bits))) {
                const Origin origin = originOf(trace, cell, {step});
                if (origin.kind == OriginKind::Kernel && origin.step == step) {
                    return cell;
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace

Origin originOf(const Trace& trace, const Cell& cell, Moment moment) {
    // A store that has left the value as it was counts only if nothing but host code comes before
    // it.
    std::optional<Origin> unchanged;
    while (const std::optional<std::size_t> writer =
               trace.read(cell.block, cell.offset, 1, moment).writer) {
        const std::size_t index = *writer;
        const Step step = trace.step(index);
        if ((index < moment.step || moment.rowsDone != 0) && recordsWrite(step, cell, false)) {
            if (const std::optional<Origin> call = callAsOrigin(trace, cell, index, step)) {
                return unchanged && step.kind == CallKind::Allocate ? *unchanged : *call;
            }
        }
        if (recordsWrite(step, cell, true) && isWritten(trace, cell, {index, 0})) {
            const Origin host = hostAsOrigin(trace, cell, index, step);
            if (changedBeforeCall(trace, cell, index)) {
                return unchanged.value_or(host);
            }
            unchanged = unchanged || host.places.empty() ? unchanged : host;
        }
        if (index == 0) {
            break;
        }
        moment = {index - 1};
    }
    return unchanged.value_or(Origin{.cell = cell});
}

std::vector<Origin> originsOf(const Trace& trace, const Cell& cell, Moment moment) {
    // A loop may copy a value to and fro any number of times.
    constexpr std::size_t mostCopies = 1000;
    std::vector<Origin> origins{originOf(trace, cell, moment)};
    while (origins.back().source.block != noBlock && origins.size() < mostCopies) {
        origins.push_back(originOf(trace, origins.back().source, {origins.back().step, 0}));
    }
    return origins;
}

std::string originText(const Trace& trace, const Origin& origin) {
    if (origin.kind == OriginKind::NeverWritten || origin.kind == OriginKind::InitialValue) {
        return origin.kind == OriginKind::NeverWritten ? "nothing has written it"
                                                       : "the value that the variable starts with";
    }
    const std::string step = "step " + grouped(origin.step + 1);
    if (origin.kind == OriginKind::HostCode) {
        return "written by the host" +
               (origin.places.empty() ? " before " + step : linesText(trace, origin.places));
    }
    const std::string function = trace.step(origin.step).function;
    const std::string call = fmt::format("{}{}, {}", function.substr(0, function.rfind("<<<")),
                                         linesText(trace, origin.places), step);
    if (origin.kind != OriginKind::Copy) {
        return (origin.kind == OriginKind::Kernel ? "written by the launch of " : "set by ") + call;
    }
    return origin.source.block == noBlock
               ? "copied by " + call
               : fmt::format("copied from {} by {}",
                             cellName(trace, origin.source.block, origin.source.offset), call);
}

std::optional<WrittenCell> firstNaN(const Trace& trace, const Progress& progress) {
    for (const std::size_t step : trace.launchSteps()) {
        for (const Write& write : trace.step(step).writes) {
            if (write.beforeCall || write.state != ByteState::Recorded) {
                continue;
            }
            if (const std::optional<Cell> cell = nanIn(trace, step, write.region, progress)) {
                return WrittenCell{*cell, step};
            }
        }
    }
    return std::nullopt;
}

} // namespace strideview
