#include "core/trace/recorder.h"

#include "core/base/error.h"
#include "core/device/runtime.h"

#include <fmt/format.h>
#include <utility>

namespace strideview {
namespace {

Argument number(const char* name, std::size_t value) {
    return {name, std::to_string(value)};
}

Argument extentArgument(Extent extent) {
    return {"extent",
            fmt::format("{{{} B, {}, {}}}", extent.widthBytes, extent.rows, extent.slices)};
}

Argument kindArgument(CopyKind kind) {
    constexpr std::array names{"HostToHost", "HostToDevice", "DeviceToHost", "DeviceToDevice",
                               "Default"};
    return {"", names.at(indexOf(kind))};
}

std::string dim3Text(const std::array<unsigned, 3>& size) {
    return fmt::format("({})", fmt::join(size.begin(), size.end() - (size[2] == 1 ? 1 : 0), ","));
}

/// "d_rows[2]" gives "d_rows[i]".
std::string familyOf(const std::string& name) {
    return name.ends_with(']') ? name.substr(0, name.rfind('[')) + "[i]" : name;
}

} // namespace

Recorder::Recorder(Device& device, TraceWriter& writer, std::function<void()> heartbeat)
    : m_device(device), m_writer(writer), m_heartbeat(std::move(heartbeat)) {}

void Recorder::beginSection(std::string section) {
    m_section = std::move(section);
}

void Recorder::groupAs(std::string label) {
    m_groupLabel = std::move(label);
}

ArrayId Recorder::defineArray(ArrayInfo array) {
    m_newArrays.push_back(std::move(array));
    return ArrayId{m_arrayCount++};
}

void Recorder::finish() {
    flush();
    m_writer.finish();
}

void Recorder::allocated(const AllocationCall& call) {
    const BlockLabel& label = call.label;
    const Extent extent = label.extent();
    const bool onDevice = call.allocator != Allocator::Host;
    LiveBlock block{BlockId{m_blockCount++},
                    static_cast<const std::byte*>(call.pointer),
                    onDevice,
                    call.bytes,
                    std::max(call.pitchBytes, extent.widthBytes),
                    extent,
                    familyOf(label.name),
                    label.name};
    if (call.slot != nullptr) {
        const LiveBlock& table = blockHolding(static_cast<const void*>(call.slot));
        block.expression = fmt::format("{}[{}]", table.expression,
                                       call.slot - reinterpret_cast<void* const*>(table.start));
    }

    Step& step = beginStep(CallKind::Allocate, functionOf(call.allocator), block.family);
    const Argument out{"", "&" + block.expression};
    switch (call.allocator) {
    case Allocator::Host:
        step.function = block.expression + " = malloc";
        step.arguments = {number("", call.bytes)};
        break;
    case Allocator::Linear:
        step.arguments = {out, number("size", call.bytes)};
        break;
    case Allocator::Pitched:
        step.arguments = {out,
                          {"", "&pitch"},
                          number("width", extent.widthBytes),
                          number("height", label.shape.totalRows())};
        break;
    case Allocator::Pitched3D:
        step.arguments = {out, extentArgument(extent)};
        break;
    }
    step.allocations.push_back({onDevice ? Side::Device : Side::Host,
                                reinterpret_cast<Address>(call.pointer), call.bytes,
                                call.pitchBytes});
    step.descriptions.push_back(
        {block.id, label.name, typeFor(label.type, label.table), label.shape, label.origin});
    m_live.insert_or_assign(call.pointer, std::move(block));
    if (call.slot != nullptr) {
        hostWrote(static_cast<const void*>(call.slot), sizeof(void*));
    }
}

void Recorder::copied(const CopyCall& call) {
    const Argument to{"", expressionFor(call.to.pointer)};
    const Argument from{"", expressionFor(call.from.pointer)};
    const Argument toPitch = number("dpitch", call.to.pitchBytes);
    const Argument fromPitch = number("spitch", call.from.pitchBytes);
    const Argument kind = kindArgument(call.kind);
    Step& step = beginStep(CallKind::Copy, functionOf(call), blockHolding(call.to.pointer).family);
    if (call.dimensions == 1) {
        step.arguments = {to, from, number("count", call.extent.widthBytes), kind};
    } else if (call.dimensions == 2) {
        step.arguments = {to,
                          toPitch,
                          from,
                          fromPitch,
                          number("width", call.extent.widthBytes),
                          number("height", call.extent.rows),
                          kind};
    } else {
        step.arguments = {to, toPitch, from, fromPitch, extentArgument(call.extent), kind};
    }
    step.transfer = {regionAt(call.from, call.extent), regionAt(call.to, call.extent), call.kind};
    recordWrite(call.to, call.extent);
}

void Recorder::cleared(const void* pointer, std::size_t bytes) {
    Step& step = beginStep(CallKind::Fill, "cudaMemset", blockHolding(pointer).family);
    step.arguments = {{"", expressionFor(pointer)}, number("value", 0), number("count", bytes)};
    recordWrite(pointer, bytes, {bytes});
}

void Recorder::launched(const LaunchCall& call) {
    Step& step = beginStep(CallKind::Launch, call.kernel, "<<<…>>>");
    step.function += fmt::format("<<<{}, {}>>>", dim3Text(call.grid), dim3Text(call.block));
    step.note = call.purpose;
    step.repeats = call.repeats;
    for (const void* argument : call.arguments) {
        step.arguments.push_back({"", expressionFor(argument)});
    }
    for (const void* pointer : call.written) {
        const LiveBlock& block = blockHolding(pointer);
        recordWrite(pointer, block.pitchBytes, block.extent);
    }
}

void Recorder::freed(const void* pointer) noexcept {
    try {
        const LiveBlock& block = blockHolding(pointer);
        Step& step = beginStep(CallKind::Free, block.onDevice ? "cudaFree" : "free", block.family);
        step.arguments = {{"", block.expression}};
        step.frees = {block.id};
        m_live.erase(pointer);
    } catch (...) {
        m_failure = std::current_exception();
    }
}

void Recorder::hostWrote(const void* pointer, std::size_t bytes) {
    recordWrite(pointer, bytes, {bytes});
}

Step& Recorder::beginStep(CallKind kind, std::string_view function, const std::string& subject) {
    flush();
    m_step = {};
    m_stepOpen = true;
    m_step.kind = kind;
    m_step.section = m_section;
    m_step.label = m_groupLabel.empty() ? fmt::format("{} {}", function, subject) : m_groupLabel;
    m_step.function = function;
    m_step.arrays = std::exchange(m_newArrays, {});
    return m_step;
}

void Recorder::flush() {
    if (m_failure) {
        std::rethrow_exception(m_failure);
    }
    if (std::exchange(m_stepOpen, false)) {
        m_writer.addStep(m_step);
    }
}

TypeId Recorder::typeFor(ElementType scalar, bool pointer) {
    const auto define = [&](bool isPointer, Type type) {
        const auto [entry, isNew] =
            m_types.try_emplace({scalar, isPointer}, static_cast<TypeId>(m_types.size()));
        if (isNew) {
            m_step.types.push_back(std::move(type));
        }
        return entry->second;
    };
    const std::string name(cudaNameOf(scalar));
    const TypeId value = define(false, {TypeKind::Scalar, name, elementBytes(scalar), scalar});
    return pointer ? define(true, {TypeKind::Pointer, name + "*", sizeof(void*), scalar, value})
                   : value;
}

const Recorder::LiveBlock& Recorder::blockHolding(const void* pointer) const {
    if (const auto after = m_live.upper_bound(pointer); after != m_live.begin()) {
        const LiveBlock& block = std::prev(after)->second;
        if (std::less<const void*>()(pointer, block.start + block.bytes)) {
            return block;
        }
    }
    throw Error("a recorded call uses memory that its Runtime did not allocate");
}

std::string Recorder::expressionFor(const void* pointer) const {
    const LiveBlock& block = blockHolding(pointer);
    const std::ptrdiff_t offset = static_cast<const std::byte*>(pointer) - block.start;
    return offset == 0 ? block.expression : fmt::format("(char*){} + {}", block.expression, offset);
}

Region Recorder::regionAt(PitchedPointer end, Extent extent) const {
    const LiveBlock& block = blockHolding(end.pointer);
    return {block.id,
            static_cast<std::size_t>(static_cast<const std::byte*>(end.pointer) - block.start),
            extent.widthBytes,
            extent.rows,
            extent.slices,
            end.pitchBytes,
            end.pitchBytes * end.rowsPerSlice};
}

void Recorder::recordWrite(const void* pointer, std::size_t pitchBytes, Extent extent) {
    recordWrite({const_cast<void*>(pointer), pitchBytes, extent.widthBytes, extent.rows}, extent);
}

void Recorder::recordWrite(PitchedPointer end, Extent extent) {
    const LiveBlock& block = blockHolding(end.pointer);
    const CopyKind kind = block.onDevice ? CopyKind::DeviceToHost : CopyKind::HostToHost;
    Write write{regionAt(end, extent)};
    const Region& region = write.region;

    // The bytes come a few megabytes at a time: whole rows where they fit, else part of one.
    constexpr std::size_t batchBytes = 128 * chunkBytes;
    const std::size_t total = region.packedBytes();
    std::vector<std::byte> batch;
    for (std::size_t done = 0; done < total;) {
        const std::size_t column = done % region.widthBytes;
        const std::size_t width = std::min(region.widthBytes - column, batchBytes);
        const std::size_t rowsLeft = region.rows - done / region.widthBytes % region.rows;
        const std::size_t rows = column == 0 ? std::min(rowsLeft, batchBytes / width) : 1;
        const std::size_t kept = batch.size();
        batch.resize(kept + width * rows);
        check(m_device,
              m_device.memcpy2D(&batch[kept], width, block.start + region.offsetOf(done),
                                rows > 1 ? region.pitchBytes : width, width, rows, kind),
              "reading memory for the trace");
        done += width * rows;

        std::span<const std::byte> rest = batch;
        while (rest.size() >= chunkBytes || (done == total && !rest.empty())) {
            const std::size_t size = std::min(rest.size(), chunkBytes);
            write.chunks.push_back(m_writer.addChunk(rest.first(size)));
            rest = rest.subspan(size);
        }
        batch.erase(batch.begin(), batch.end() - std::ssize(rest));
        if (m_heartbeat) {
            m_heartbeat();
        }
    }
    m_step.writes.push_back(std::move(write));
}

} // namespace strideview
