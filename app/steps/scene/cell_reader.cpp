#include "app/steps/scene/cell_reader.h"

#include "app/steps/scene/names.h"
#include "app/steps/scene/pointers.h"
#include "app/steps/scene/scene_fonts.h"
#include "app/steps/scene/wording.h"
#include "core/base/text.h"
#include "core/matrix/element.h"
#include "kernels/paint.h"

#include <algorithm>
#include <cmath>

namespace strideview {

CellReader::CellReader(const Plan& plan, const Step& step, const FrameState& state,
                       const Highlights& highlights)
    : m_plan(plan),
      m_trace(plan.trace()),
      m_step(step),
      m_state(state),
      m_highlights(highlights),
      m_moment(state.moment(step)) {}

double CellReader::opacityOf(BlockId block) const {
    constexpr double faint = 0.25;
    if (block == noBlock || m_trace.block(block).allocatedAt > m_moment.step) {
        return 0;
    }
    const Block& known = m_trace.block(block);
    if (known.freedAt == m_moment.step) {
        return 1 - (1 - faint) * m_state.progress;
    }
    if (known.allocatedAt == m_moment.step) {
        return m_state.progress;
    }
    if (known.liveAt(m_moment.step)) {
        return 1;
    }
    // A finding about freed memory must still be readable.
    const Finding* finding = m_highlights.finding();
    const bool blamed =
        finding != nullptr && std::ranges::count(finding->bytes, block, &Region::block) > 0;
    return blamed ? 0.6 : faint;
}

SceneCell CellReader::start(BytePlace place, std::size_t bytes, QRectF rect,
                            Contents& contents) const {
    contents = m_trace.read(place.block, place.offset, bytes, m_moment);
    SceneCell cell{.rect = rect, .opacity = opacityOf(place.block), .place = place};
    cell.freed = !isLive(place.block);
    if (contents.writer == m_moment.step) {
        const Contents before =
            m_trace.read(place.block, place.offset, bytes, m_state.position.before());
        // A launch is recorded as a write of whole allocations, so only changed cells count.
        cell.written = m_step.kind == CallKind::Launch
                           ? before.bytes != contents.bytes || before.states != contents.states
                           : before.writer != contents.writer;
    }
    if (contents.any(ByteState::NotRecorded)) {
        cell.look = CellLook::NotRecorded;
        cell.text = "n/a";
    } else if (!contents.all(ByteState::Recorded)) {
        cell.look = CellLook::NeverWritten;
        cell.text = "?";
    }
    return cell;
}

SceneCell CellReader::cell(BytePlace place, QRectF rect, BytePlace& target) const {
    const Part& part = m_plan.formOf(place.block).partAt(place.offset);
    Contents contents;
    SceneCell cell = start(place, shownBytes(part), rect, contents);
    cell.selected = m_state.selection == place;
    m_highlights.applyToBytes(cell, place.offset, place.offset + part.bytes);
    target = {};
    if (part.kind == PartKind::Pointer) {
        target = readPointer(cell, contents);
    } else if (cell.look == CellLook::Value && part.kind == PartKind::Texture) {
        target = {m_plan.cudaArrayOf(addressIn(contents))};
        cell.look = isLive(target.block) ? CellLook::Pointer : CellLook::DanglingPointer;
        cell.text = QString("tex %1").arg(addressIn(contents));
    } else if (cell.look == CellLook::Value && part.kind == PartKind::Number) {
        readNumber(cell, part.scalar, contents);
    } else if (cell.look == CellLook::Value) {
        cell.look = CellLook::Opaque;
        cell.text = QString::fromStdString(byteSize(part.bytes));
    }
    showSource(cell, part);
    return cell;
}

void CellReader::readNumber(SceneCell& cell, ElementType scalar, const Contents& contents) const {
    const double shade = Element(scalar, contents.bytes.data()).shade();
    const Figure* figure = m_plan.figureOf(cell.place.block);
    cell.text = cellText(scalar, contents.bytes.data(), figure != nullptr && figure->isCompact());
    if (!std::isfinite(shade)) {
        cell.look = CellLook::NotFinite;
    } else if (const auto& origin = m_trace.block(cell.place.block).origin) {
        const ArrayInfo& array = m_trace.array(origin->array);
        cell.tone = std::fmin(std::fmax(scalePosition(shade, array.low, array.high), 0), 1);
    } else {
        cell.tone = shade;
    }
}

bool CellReader::isLive(BlockId block) const {
    return block != noBlock && m_trace.block(block).freedAt.value_or(tooLarge) > m_moment.step;
}

BytePlace CellReader::readPointer(SceneCell& cell, const Contents& contents) const {
    if (cell.look == CellLook::NeverWritten && contents.any(ByteState::Recorded)) {
        cell.look = CellLook::CutPointer;
        cell.text = "cut";
    }
    if (cell.look != CellLook::Value) {
        return {};
    }
    const Address address = addressIn(contents);
    if (address == 0) {
        cell.look = CellLook::NullPointer;
        cell.text = "null";
        return {};
    }
    // The pointers of a freed table keep the targets that they had when it was freed, even if a
    // later allocation has got the same address.
    const std::size_t lastLive = m_trace.block(cell.place.block).freedAt.value_or(m_moment.step);
    const BytePlace target = placeAt(m_trace, address, std::min(lastLive, m_moment.step));
    cell.look = isLive(target.block) ? CellLook::Pointer : CellLook::DanglingPointer;
    cell.text = QString::fromStdString(m_plan.shortAddress(address));
    return target;
}

BytePlace CellReader::sourceOf(BytePlace place) const {
    const std::optional<Transfer>& copy = m_step.transfer;
    if (m_highlights.finding() == nullptr || !copy || m_step.status != Status::Success ||
        copy->to.block != place.block || copy->from.block == noBlock) {
        return {};
    }
    const std::optional<std::size_t> packed = copy->to.packedAt(place.offset);
    if (!packed || *packed / copy->to.widthBytes >= m_moment.rowsDone) {
        return {};
    }
    return {copy->from.block, copy->from.offsetOf(*packed)};
}

BytePlace CellReader::pointerCopiedTo(BytePlace place) const {
    const auto [block, offset] = sourceOf(place);
    if (block == noBlock) {
        return {};
    }
    const BlockForm& form = m_plan.formOf(block);
    return form.inCell(offset) && form.partAt(offset).kind == PartKind::Pointer
               ? BytePlace{block, form.offsetOf(form.cellNear(offset))}
               : BytePlace();
}

void CellReader::showSource(SceneCell& cell, const Part& part) const {
    const BytePlace source = sourceOf(cell.place);
    if (source.block == noBlock) {
        return;
    }
    const BytePlace slot = pointerCopiedTo(cell.place);
    if (source.offset >= m_trace.block(source.block).allocation.bytes) {
        cell.look = CellLook::OutOfBounds;
        cell.text.clear();
        cell.written = false;
    } else if (slot.block != noBlock && part.kind == PartKind::Number &&
               (cell.look == CellLook::Value || cell.look == CellLook::NotFinite)) {
        const Contents pointer =
            m_trace.read(slot.block, slot.offset, sizeof(Address), {m_moment.step, 0});
        cell.look = CellLook::MisplacedAddress;
        // Addresses are little-endian, so the digits that are shown lie in the first cell.
        cell.text =
            slot == source ? QString::fromStdString(m_plan.shortAddress(addressIn(pointer))) : "…";
    }
}

SceneCell CellReader::slice(const QString& name, BytePlace place, QRectF rect) const {
    Contents contents;
    SceneCell cell =
        start(place, shownBytes(m_plan.formOf(place.block).partAt(place.offset)), rect, contents);
    cell.text = name + (cell.look == CellLook::NeverWritten ? " ?" : "");
    cell.look = cell.look == CellLook::Value ? CellLook::Slice : CellLook::NeverWritten;
    return cell;
}

void CellReader::nameTarget(SceneCell& cell, BytePlace target) const {
    if (target.block == noBlock) {
        return;
    }
    const QFont& font = fontOf(cell.look);
    const double room = cell.rect.width() * 1.15; // A cell shrinks a long text a little.
    cell.text = "→ " + targetName(m_plan, cell.place.block, target, true);
    if (textWidth(cell.text, font) > room) {
        cell.text = fitted("→ " + targetName(m_plan, cell.place.block, target, false), font, room);
    }
}

ArrowLook CellReader::arrowLook(const SceneCell& cell, BytePlace target) const {
    if (cell.look == CellLook::DanglingPointer) {
        return ArrowLook::Dangling;
    }
    return m_trace.block(cell.place.block).onDevice() == m_trace.block(target.block).onDevice()
               ? ArrowLook::WithinSide
               : ArrowLook::AcrossSides;
}

void spreadTones(const Trace& trace, std::span<SceneCell> cells) {
    const auto needsScale = [&](const SceneCell& cell) {
        return cell.place.block == noBlock || !trace.block(cell.place.block).origin;
    };
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const SceneCell& cell : cells) {
        if (cell.look == CellLook::Value && needsScale(cell)) {
            low = std::min(low, cell.tone);
            high = std::max(high, cell.tone);
        }
    }
    for (SceneCell& cell : cells) {
        if (needsScale(cell)) {
            const double position = low < high ? scalePosition(cell.tone, low, high) : 0.2;
            cell.tone = cell.look == CellLook::Value ? position : 0;
        }
    }
}

} // namespace strideview
