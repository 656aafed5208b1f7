#include "app/steps/scene/cell_reader.h"

#include "app/steps/scene/wording.h"
#include "core/matrix/element.h"
#include "kernels/paint.h"

#include <cmath>
#include <cstring>

namespace strideview {

CellReader::CellReader(const Plan& plan, const Step& step, const FrameState& state)
    : m_plan(plan),
      m_trace(plan.trace()),
      m_step(step),
      m_state(state),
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
    return known.liveAt(m_moment.step) ? 1 : faint;
}

SceneCell CellReader::start(BytePlace place, std::size_t bytes, QRectF rect,
                            Contents& contents) const {
    contents = m_trace.read(place.block, place.offset, bytes, m_moment);
    SceneCell cell{.rect = rect, .opacity = opacityOf(place.block), .place = place};
    if (contents.writer == m_moment.step) {
        const Contents before =
            m_trace.read(place.block, place.offset, bytes, m_state.position.before());
        // A kernel writes every cell, so it marks only those that it changes.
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

SceneCell CellReader::value(const Figure& figure, BytePlace place, QRectF rect) const {
    Contents contents;
    SceneCell cell = start(place, figure.cellBytes, rect, contents);
    if (cell.look != CellLook::Value) {
        return cell;
    }
    const Element element(figure.scalar, contents.bytes.data());
    cell.text = cellText(figure.scalar, contents.bytes.data());
    if (!std::isfinite(element.shade())) {
        cell.look = CellLook::NotFinite;
    } else if (const auto& origin = m_trace.block(place.block).origin) {
        const ArrayInfo& array = m_trace.array(origin->array);
        cell.tone =
            std::fmin(std::fmax(scalePosition(element.shade(), array.low, array.high), 0), 1);
    }
    return cell;
}

SceneCell CellReader::pointer(BytePlace place, QRectF rect, BlockId& target) const {
    Contents contents;
    SceneCell cell = start(place, sizeof(Address), rect, contents);
    cell.selected = m_state.selection == place;
    target = noBlock;
    if (cell.look == CellLook::NeverWritten && contents.any(ByteState::Recorded)) {
        cell.look = CellLook::CutPointer;
        cell.text = "cut";
    }
    if (cell.look != CellLook::Value) {
        return cell;
    }
    Address address = 0;
    std::memcpy(&address, contents.bytes.data(), sizeof address);
    if (address == 0) {
        cell.look = CellLook::NullPointer;
        cell.text = "null";
        return cell;
    }
    // A freed table keeps what it pointed to then, whatever has that address since.
    const std::size_t lastLive = m_trace.block(place.block).freedAt.value_or(m_moment.step);
    target = m_trace.blockAt(address, std::min(lastLive, m_moment.step));
    const bool live = target != noBlock && m_trace.block(target).liveAt(m_moment.step);
    cell.look = live ? CellLook::Pointer : CellLook::DanglingPointer;
    cell.text = QString::fromStdString(m_plan.shortAddress(address));
    return cell;
}

SceneCell CellReader::slice(const Figure& figure, std::size_t index, BytePlace place,
                            QRectF rect) const {
    Contents contents;
    SceneCell cell = start(place, figure.cellBytes, rect, contents);
    cell.text = QString("slice %1").arg(index) + (cell.look == CellLook::NeverWritten ? " ?" : "");
    cell.look = cell.look == CellLook::Value ? CellLook::Slice : CellLook::NeverWritten;
    return cell;
}

} // namespace strideview
