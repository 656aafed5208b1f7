#include "core/trace/recorder.h"

#include "core/device/runtime.h"
#include "core/matrix/matrix.h"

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

Argument texelsArgument(std::size_t columns, Extent extent) {
    return {"extent", fmt::format("{{{}, {}, {}}}", columns, extent.rows, extent.slices)};
}

std::vector<Argument> allocationArguments(const AllocationCall& call,
                                          const std::string& expression) {
    const Extent extent = call.label.extent();
    const Argument out{"", "&" + expression};
    switch (call.allocator) {
    case Allocator::Host:
        break;
    case Allocator::Linear:
        return {out, number("size", call.bytes)};
    case Allocator::Pitched:
        return {out,
                {"", "&pitch"},
                number("width", extent.widthBytes),
                number("height", call.label.shape.totalRows())};
    case Allocator::Pitched3D:
        return {out, extentArgument(extent)};
    case Allocator::LayeredArray:
        return {out,
                {"", "&format"},
                texelsArgument(call.label.shape.columns, extent),
                {"", "cudaArrayLayered"}};
    }
    return {number("", call.bytes)};
}

/// A CUDA array has no address, and its handle may lie just before an allocation. The trace gives
/// it a range that no pointer can hold.
Address standInAddress(BlockId array) {
    constexpr Address first = Address{1} << 62U;
    return first + indexOf(array) * maxMatrixBytes % first;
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
    if (call.allocator == Allocator::Host) {
        step.function = block.expression + " = malloc";
    }
    step.arguments = allocationArguments(call, block.expression);
    step.note = label.purpose;
    const bool array = call.allocator == Allocator::LayeredArray;
    step.allocations.push_back(
        {onDevice ? Side::Device : Side::Host,
         array ? standInAddress(block.id) : reinterpret_cast<Address>(call.pointer), call.bytes,
         call.pitchBytes, array});
    step.descriptions.push_back({block.id, label.name, typeFor(label), label.shape, label.origin});
    if (array) {
        block.texelBytes = elementBytes(label.type);
        m_arrayDescriptions.insert_or_assign(call.pointer, step.descriptions.back());
    }
    (array ? m_arrays : m_live).insert_or_assign(call.pointer, std::move(block));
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
    if (call.array) {
        const Argument extent =
            texelsArgument(call.extent.widthBytes / call.array->texelBytes, call.extent);
        step.arguments = call.array->isTarget ? std::vector{to, from, fromPitch, extent, kind}
                                              : std::vector{to, toPitch, from, extent, kind};
    } else if (call.dimensions == 1) {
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
    const TexelIndex first = call.array ? call.array->first : TexelIndex{};
    step.transfer = {regionAt(call.from, call.extent, first), regionAt(call.to, call.extent, first),
                     call.kind};
    recordWrite(call.to, call.extent, first);
}

void Recorder::cleared(const void* pointer, std::size_t bytes) {
    Step& step = beginStep(CallKind::Fill, "cudaMemset", blockHolding(pointer).family);
    step.arguments = {{"", expressionFor(pointer)}, number("value", 0), number("count", bytes)};
    recordWrite(pointer, bytes, {bytes});
}

void Recorder::launched(const LaunchCall& call) {
    Step& step = beginStep(CallKind::Launch, call.kernel, call.library ? "(…)" : "<<<…>>>");
    if (call.library) {
        step.arguments = {{"", "plan"}};
    } else {
        step.function += fmt::format("<<<{}, {}>>>", dim3Text(call.grid), dim3Text(call.block));
    }
    step.note = call.purpose;
    step.repeats = call.repeats;
    for (const void* argument : call.arguments) {
        step.arguments.push_back({"", expressionFor(argument)});
    }
    for (const std::string& value : call.values) {
        step.arguments.push_back({"", value});
    }
    for (const void* pointer : call.written) {
        const LiveBlock& block = blockHolding(pointer);
        recordWrite(pointer, block.pitchBytes, block.extent);
    }
}

void Recorder::freed(const void* pointer) noexcept {
    try {
        const LiveBlock& block = blockHolding(pointer);
        const bool array = block.texelBytes != 0;
        Step& step = beginStep(CallKind::Free,
                               array            ? "cudaFreeArray"
                               : block.onDevice ? "cudaFree"
                                                : "free",
                               block.family);
        step.arguments = {{"", block.expression}};
        step.frees = {block.id};
        (array ? m_arrays : m_live).erase(pointer);
    } catch (...) {
        m_failure = std::current_exception();
    }
}

void Recorder::hostWrote(const void* pointer, std::size_t bytes) {
    recordWrite(pointer, bytes, {bytes});
}

void Recorder::textureCreated(const TextureObject* slot, const void* array) {
    const LiveBlock& table = blockHolding(slot);
    const std::string expression = fmt::format(
        "{}[{}]", table.expression, slot - reinterpret_cast<const TextureObject*>(table.start));
    Step& step = beginStep(CallKind::Other, "cudaCreateTextureObject", familyOf(expression));
    step.arguments = {{"", "&" + expression}, {"", expressionFor(array)}, {"", "point sampling"}};
    step.note =
        fmt::format("A texture object is a number, here {}, through which a kernel reads {}. "
                    "It is no address, and nothing can be written through it.",
                    *slot, expressionFor(array));
    // Describing the array again is what ties the handle to it.
    step.descriptions.push_back(m_arrayDescriptions.at(array));
    hostWrote(slot, sizeof *slot);
    m_textures.insert_or_assign(*slot, expression);
}

void Recorder::textureDestroyed(TextureObject texture) noexcept {
    try {
        const std::string& expression = m_textures.at(texture);
        Step& step = beginStep(CallKind::Other, "cudaDestroyTextureObject", familyOf(expression));
        step.arguments = {{"", expression}};
        step.note = "The texture object ends. The array that it read stays until it is freed.";
    } catch (...) {
        m_failure = std::current_exception();
    }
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

TypeId Recorder::typeFor(const BlockLabel& label) {
    const ElementType scalar = label.type;
    const auto define = [&](Type type) {
        const auto [entry, isNew] =
            m_types.try_emplace({scalar, type.kind}, static_cast<TypeId>(m_types.size()));
        if (isNew) {
            m_step.types.push_back(std::move(type));
        }
        return entry->second;
    };
    if (label.textures) {
        return define({TypeKind::Handle, "cudaTextureObject_t", sizeof(TextureObject)});
    }
    const std::string name(cudaNameOf(scalar));
    const TypeId value = define({TypeKind::Scalar, name, elementBytes(scalar), scalar});
    return label.table ? define({TypeKind::Pointer, name + "*", sizeof(void*), scalar, value})
                       : value;
}

} // namespace strideview
