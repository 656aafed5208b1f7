// What traced code calls. pass/traced_function.cpp and its neighbours put in the calls.

#include "core/runtime/replay/replay.h"

#include <cstring>
#include <sys/prctl.h>
#include <unistd.h>

// NOLINTBEGIN(readability-identifier-naming): the compiler pass refers to it by this name
extern "C" {
std::array<std::uint64_t, strideview::runtime::traceSlots> __sv_trace_slots;
}
// NOLINTEND(readability-identifier-naming)

namespace strideview::runtime {
namespace {

/// Values in registers are followed byte by byte up to this size.
constexpr std::size_t largestSplitValue = 128;

BlockTracer& tracer() {
    return Replay::current->tracer();
}

TracedMemory& tracedMemory() {
    return Replay::current->memory();
}

ValueId makeOperation(std::uint32_t instruction, std::uint64_t bits,
                      std::span<const ValueId> operands) {
    return tracer().make({.bits = bits,
                          .instruction = instruction,
                          .kind = operands.empty() ? ValueKind::Builtin : ValueKind::Operation,
                          .type = static_cast<ElementType>(
                              Replay::current->program().instructions[instruction].type)},
                         operands);
}

void writeAnswer(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(channel::AnswerFile, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) {
            refuseReplay(std::string("the replay's answer cannot be written: ") +
                         std::strerror(errno));
        }
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
}

} // namespace

extern "C" {

/// This runs before any of the program's own code. In a replay it does not return.
void __sv_replay_if_asked(const TracedProgram* program) {
    const channel::ReplayRequest& request = Session::current().setup.replay;
    if (request.task == channel::ReplayTask::None) {
        return;
    }
    prctl(PR_SET_NAME,
          "replay"); // It is started through a descriptor, whose number would be its name.
    std::set_new_handler([] { refuseReplay("the system has no more memory for the replay"); });
    try {
        writeAnswer((new Replay(*program, request))->answer());
    } catch (const std::bad_alloc&) {
        refuseReplay("the system has no more memory for the replay");
    }
    _exit(0);
}

std::uint32_t __sv_trace_round(std::uint32_t outer, std::uint32_t instruction,
                               std::uint64_t round) {
    return tracer().beginRound(outer, instruction, round);
}

void __sv_trace_line(std::uint32_t round, std::uint32_t instruction) {
    tracer().reachLine(round, instruction);
}

const void* __sv_trace_callee(const void* function) {
    __sv_trace_slots[resultSlot] = 0;
    return Replay::current->launch().tracedFormOf(function);
}

ValueId __sv_trace_operation(std::uint32_t instruction, std::uint64_t bits, std::uint32_t count,
                             ValueId first, ValueId second, ValueId third) {
    const std::array operands{first, second, third};
    return makeOperation(instruction, bits, std::span(operands).first(count));
}

ValueId __sv_trace_assign(std::uint32_t instruction, std::uint64_t bits, ValueId value) {
    return tracer().assign(
        instruction, Replay::current->program().instructions[instruction].variable, bits, value);
}

void __sv_trace_restore(std::uint32_t variable, std::uint64_t bits, ValueId value) {
    if (value != 0) {
        tracer().setVariable(variable, bits, value);
    }
}

void __sv_trace_steer(ValueId value) {
    tracer().graph().markEffective(value);
}

ValueId __sv_trace_slice(ValueId whole, std::size_t offset, std::size_t bytes) {
    std::vector<ValueId> part(std::min(bytes, largestSplitValue));
    for (std::size_t byte = 0; byte < part.size(); ++byte) {
        part[byte] = tracer().graph().byteOf(whole, offset + byte);
    }
    return tracer().graph().pack(part);
}

ValueId __sv_trace_splice(ValueId whole, std::size_t wholeBytes, ValueId part, std::size_t offset,
                          std::size_t bytes) {
    ValueGraph& graph = tracer().graph();
    std::vector<ValueId> spliced(std::min(wholeBytes, largestSplitValue));
    for (std::size_t byte = 0; byte < spliced.size(); ++byte) {
        spliced[byte] =
            byte - offset < bytes ? graph.byteOf(part, byte - offset) : graph.byteOf(whole, byte);
    }
    return graph.pack(spliced);
}

void __sv_trace_offer(ValueId value) {
    tracer().offer(value);
}

ValueId __sv_trace_shuffled(std::uint32_t lane) {
    return tracer().offeredBy(lane);
}

ValueId __sv_trace_vote(std::uint32_t instruction, std::uint64_t bits, std::uint32_t lanes) {
    std::vector<ValueId> votes;
    for (; lanes != 0; lanes &= lanes - 1) {
        votes.push_back(tracer().offeredBy(static_cast<std::uint32_t>(std::countr_zero(lanes))));
    }
    return makeOperation(instruction, bits, votes);
}

void __sv_trace_local(Address address, std::size_t bytes, std::uint32_t firstVariable,
                      std::uint32_t count) {
    tracedMemory().addLocal(address, bytes, firstVariable, count);
}

ValueId __sv_trace_load(std::uint32_t instruction, Address address, std::uint64_t bits) {
    const ValueId value = tracedMemory().load(instruction, address, bits);
    tracer().endAccess();
    return value;
}

void __sv_trace_store(std::uint32_t instruction, Address address, ValueId value,
                      std::uint64_t bits) {
    tracedMemory().store(instruction, address, value, bits);
    tracer().endAccess();
}

void __sv_trace_copy(std::uint32_t instruction, Address to, Address from, std::size_t bytes) {
    tracedMemory().copy(instruction, to, from, bytes);
    tracer().endAccess();
}

void __sv_trace_fill(std::uint32_t instruction, Address to, ValueId value, std::size_t bytes) {
    tracedMemory().fill(instruction, to, value, bytes);
    tracer().endAccess();
}
}
} // namespace strideview::runtime
