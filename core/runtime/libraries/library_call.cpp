#include "core/runtime/libraries/library_call.h"

#include "core/runtime/recorder/endings.h"

#include <cstring>
#include <fmt/core.h>

namespace strideview::runtime {
namespace {

Region regionOf(const Span& span, BlockId allocation) {
    return {allocation,     static_cast<std::size_t>(span.offset), span.widthBytes, span.rows, 1,
            span.pitchBytes};
}

/// Returns the offset of the first of these shadow bytes that raises a finding if it is used, or
/// `count`.
std::size_t firstSuspect(const ShadowByte* shadow, std::size_t count) {
    if (shadow[0] == written && std::memcmp(shadow, shadow + 1, count - 1) == 0) {
        return count;
    }
    std::size_t at = 0;
    while (at < count && (shadow[at] == written || shadow[at] == excused)) {
        ++at;
    }
    return at;
}

} // namespace

LibraryCall::LibraryCall(std::string_view function)
    : m_function(function), m_call(CallKind::Other, function), m_session(m_call.session()) {
    m_call.catchUp();
}

int LibraryCall::run(std::string_view function, const std::function<void(LibraryCall&)>& work) {
    Ended ended;
    {
        LibraryCall call(function);
        try {
            work(call);
            call.conclude();
        } catch (const Ended& early) {
            ended = early;
            call.describe(
                ended.status.code != 0
                    ? fmt::format("The call does nothing, and returns {}.", ended.status.name)
                    : "Something is wrong with the call or the device, so no results are "
                      "computed.");
            // What the call should have written is now never written, for a known reason.
            for (TrackedAllocation* allocation : call.m_passed) {
                allocation->blame.byError = true;
            }
        }
        call.m_call.finish(call.m_call.step().kind == CallKind::Copy
                               ? static_cast<cudaError_t>(call.m_call.step().status)
                               : cudaSuccess);
    }
    if (ended.crashes) {
        endCrashed("a segmentation fault");
    }
    return ended.status.code;
}

void LibraryCall::number(std::string name, long long value) {
    m_call.argument(std::move(name), std::to_string(value));
}

void LibraryCall::pointer(const void* pointer) {
    m_call.argument("", m_call.pointerText(addressOf(pointer)));
    if (TrackedAllocation* allocation = m_session.memory.liveAt(addressOf(pointer))) {
        m_session.steps.show(*allocation);
        m_passed.push_back(allocation);
    }
}

void LibraryCall::refuse(LibraryStatus status, std::string message, Cause cause) {
    m_call.report(
        withCause({.kind = FindingKind::LibraryArgument,
                   .message = std::move(message),
                   .onGpu = status.code != 0
                                ? fmt::format("The call does nothing, and returns {}.", status.name)
                                : "The call reports success, but does not compute what was meant."},
                  std::move(cause)));
    giveUp(status);
}

void LibraryCall::refuseHandle(LibraryStatus status, std::string_view name,
                               std::string_view maker) {
    if (!m_session.findings.has(FindingKind::LibraryArgument)) {
        m_call.report(
            {.kind = FindingKind::LibraryArgument,
             .title = fmt::format("The {} is not valid", name),
             .message = fmt::format("{} is given a {} that was never made, or has been destroyed.",
                                    m_function, name),
             .why = fmt::format("The library keeps its state in the {}.", name),
             .onGpu = fmt::format("The call returns {}, or the program crashes.", status.name),
             .fix = fmt::format(
                 "Make it with {} before this call, and destroy it after the last one.", maker)});
    }
    giveUp(status);
}

void LibraryCall::giveUp(LibraryStatus status) {
    throw Ended{status}; // NOLINT(bugprone-std-exception-baseclass): run() catches it.
}

void LibraryCall::fault(Report report) {
    m_call.report(std::move(report));
    m_session.faulted = true;
    machine().comingFault = cudaErrorIllegalAddress;
    giveUp({});
}

void LibraryCall::crash(Report report) {
    m_call.report(std::move(report));
    throw Ended{{}, true}; // NOLINT(bugprone-std-exception-baseclass): run() catches it.
}

void LibraryCall::requireNoCapture(cudaStream_t stream) const {
    if (machine().captures(stream)) {
        endAtGap(fmt::format("capturing {} into a graph", m_function));
    }
}

void LibraryCall::queueIn(cudaStream_t stream, LibraryStatus failed) {
    requireNoCapture(stream);
    if (machine().comingFault != cudaSuccess) {
        giveUp(machine().fault != cudaSuccess ? failed : LibraryStatus());
    }
    const std::optional<StreamOrder::Stream> known = machine().streamOf(stream);
    if (!known) {
        refuse(failed, fmt::format("{} is to work in a stream that does not exist.", m_function),
               {"The stream is not valid",
                "The stream that the library was given was never created, or has been destroyed.",
                "Destroy the stream after the library's last call, or give the library another."});
    }
    m_work = machine().streams.enqueue(*known);
}

TrackedAllocation* LibraryCall::allocationOf(const LibraryOperand& operand) {
    const Address address = addressOf(operand.pointer);
    TrackedAllocation* allocation = m_session.scope.allocationAt(address);
    // A variable that is not tracked may lie just beside one that is.
    return allocation != nullptr && allocation->kind != Storage::Allocated &&
                   !allocation->holds(address)
               ? nullptr
               : allocation;
}

std::byte* LibraryCall::onDevice(const LibraryOperand& operand) {
    const Address address = addressOf(operand.pointer);
    TrackedAllocation* allocation = allocationOf(operand);
    if (operand.spanBytes() == 0) {
        return nullptr;
    }
    if (allocation == nullptr) {
        fault(isMapped(address) ? operandIsOnHost(m_function, operand, nullptr)
                                : operandIsWild(m_function, operand));
    }
    m_passed.push_back(allocation);
    if (!allocation->kernelMayTouch()) {
        fault(operandIsOnHost(m_function, operand, allocation));
    }
    const std::size_t pitch = allocation->rows.pitchBytes;
    std::optional<Report> report;
    if (!allocation->live) {
        report = operandIsFreed(m_function, operand, *allocation);
    } else if (!allocation->holds(address, operand.spanBytes())) {
        report = operandOverruns(m_function, operand, *allocation);
    } else if (allocation->padded() && !operand.leading.empty() && operand.axes[0].count > 1 &&
               operand.axes[0].stride * operand.elementBytes % pitch != 0 &&
               (address - allocation->address) % pitch + operand.spanBytes() >
                   allocation->rows.widthBytes) {
        report = operandIgnoresPitch(m_function, operand, *allocation);
    }
    if (report) {
        m_call.report(std::move(*report));
        giveUp({});
    }
    m_session.steps.show(*allocation);
    noteShape(operand, *allocation);
    if (operand.use != LibraryOperand::Use::Write) {
        noteRead(operand, *allocation);
    }
    m_reached.push_back({operand, allocation, true});
    return allocation->storage + (address - allocation->address);
}

std::byte* LibraryCall::onHost(const LibraryOperand& operand) {
    const Address address = addressOf(operand.pointer);
    TrackedAllocation* allocation = allocationOf(operand);
    if (allocation == nullptr ? !isMapped(address) : !allocation->hostMayTouch()) {
        crash(allocation == nullptr ? operandIsWild(m_function, operand)
                                    : operandIsOnDevice(m_function, operand, *allocation));
    }
    if (allocation != nullptr && operand.spanBytes() != 0) {
        if (!allocation->live || !allocation->holds(address, operand.spanBytes())) {
            m_call.report(allocation->live ? operandOverruns(m_function, operand, *allocation)
                                           : operandIsFreed(m_function, operand, *allocation));
            giveUp({});
        }
        if (operand.use != LibraryOperand::Use::Read) {
            m_reached.push_back({operand, allocation, false});
        }
    }
    if (operand.use != LibraryOperand::Use::Read && m_resultShadow > excused) {
        m_session.findings.confirm(std::exchange(m_resultShadow, written));
    }
    return std::bit_cast<std::byte*>(address);
}

void LibraryCall::noteShape(const LibraryOperand& operand, TrackedAllocation& allocation) {
    if (operand.axes.empty() || operand.axes[0].count < 2 || operand.run < 2) {
        return;
    }
    const std::string line = lineText(place());
    m_session.steps.shapes().noteKernelIndex(
        allocation,
        {.origin = ClueOrigin::Copy,
         .rowBytes = operand.axes[0].stride * operand.elementBytes,
         .sliceBytes = operand.axes.size() > 1 ? operand.axes[1].stride * operand.elementBytes : 0,
         .source = operand.leading.empty()
                       ? fmt::format("the plan of {} on {}", m_function, line)
                       : fmt::format("{} of {} on {}, with a column of the matrix in each row",
                                     operand.leading, m_function, line)});
}

void LibraryCall::noteRead(const LibraryOperand& operand, TrackedAllocation& allocation) {
    allocation.results.unread = false;
    if (!allocation.shadow || operand.partly || allocation.blame.byError ||
        m_resultShadow != written) {
        return;
    }
    const std::size_t start = addressOf(operand.pointer) - allocation.address;
    const std::size_t runBytes = operand.run * operand.elementBytes;
    std::optional<std::size_t> found;
    operand.forEachRun([&](std::size_t distance) {
        if (const std::size_t at =
                found ? runBytes : firstSuspect(allocation.shadow.at(start + distance), runBytes);
            at < runBytes) {
            found = start + distance + at;
        }
    });
    if (!found) {
        return;
    }
    m_resultShadow = *allocation.shadow.at(*found);
    if (m_resultShadow == neverWritten) {
        // A benchmark may compute on memory that it never fills, so the finding waits until the
        // results are used. A call in a loop needs only one suspicion.
        static auto& marks = *new std::map<std::pair<Place, Address>, ShadowByte>;
        ShadowByte& mark = marks[{place(), allocation.address}];
        if (mark == neverWritten) {
            Report report = operandIsUnwritten(m_function, operand, allocation, *found);
            report.place = place();
            mark = m_session.findings.suspect(std::move(report));
        }
        m_resultShadow = mark;
    }
}

void LibraryCall::record(const Reached& reached) {
    const LibraryOperand& operand = reached.operand;
    TrackedAllocation& allocation = *reached.allocation;
    const bool writes = operand.use != LibraryOperand::Use::Read;
    const Region region = regionOf(operand.spanIn(allocation), allocation.record.id);
    if (reached.onDevice && allocation.hostMayTouch() && m_work && !m_waits) {
        machine().pending.add(allocation,
                              {*m_work, std::string(m_function), place(), region, writes});
    }
    if (!writes) {
        return;
    }
    if (allocation.shadow || (m_resultShadow != written && allocation.watched)) {
        allocation.keepShadow();
        operand.forEachRun([&](std::size_t distance) {
            std::memset(allocation.shadow.at(region.offset + distance), m_resultShadow,
                        operand.run * operand.elementBytes);
        });
    }
    allocation.results = {};
    allocation.lines.filled = place();
    if (allocation.record.id != noBlock) {
        m_session.steps.record(allocation, region, false);
    }
}

std::string LibraryCall::namesOf(bool changed) const {
    constexpr std::size_t mostNames = 4;
    std::vector<std::string> names;
    for (const Reached& reached : m_reached) {
        if (std::string name = nameOf(*reached.allocation);
            reached.operand.use !=
                (changed ? LibraryOperand::Use::Read : LibraryOperand::Use::Write) &&
            names.size() <= mostNames && std::ranges::count(names, name) == 0) {
            names.push_back(names.size() < mostNames ? std::move(name) : "others");
        }
    }
    std::string list;
    for (const std::string& name : names) {
        list += (list.empty() ? "" : &name == &names.back() ? " and " : ", ") + name;
    }
    return list;
}

void LibraryCall::conclude() {
    for (const Reached& reached : m_reached) {
        record(reached);
    }
    if (m_waits && m_work) {
        machine().waitFor(m_work->stream);
    }
    const std::string read = namesOf(false);
    const std::string changed = namesOf(true);
    if (m_call.step().note.empty() && !m_reached.empty()) {
        describe(changed.empty() ? fmt::format("The library reads {}.", read)
                 : read.empty()
                     ? fmt::format("The library writes {}.", changed)
                     : fmt::format("The library reads {}, and writes {}.", read, changed));
    } else if (m_call.step().note.empty()) {
        describe("The library touches no memory.");
    }
}

} // namespace strideview::runtime
