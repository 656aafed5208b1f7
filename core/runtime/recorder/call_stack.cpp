#include "core/runtime/recorder/call_stack.h"

#include <bit>
#include <dwarf.h>
#include <ranges>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

namespace strideview::runtime {
namespace {

// DWARF's numbers for the registers that locals are found through.
#if defined(__aarch64__)
constexpr int stackRegister = 31, frameRegister = 29, baseRegister = 19;
#else
constexpr int stackRegister = 7, frameRegister = 6, baseRegister = 3;
#endif

/// A runaway recursion has millions.
constexpr std::size_t mostFrames = 200;

} // namespace

bool isMapped(Address address) {
    const auto page = static_cast<Address>(getpagesize());
    unsigned char resident = 0;
    return mincore(std::bit_cast<void*>(address / page * page), 1, &resident) == 0;
}

CallStack::CallStack(DebugInfo& debug) {
    struct Walk {
        DebugInfo& debug;
        std::vector<Frame>& frames;
        std::size_t seen = 0;
    } walk{debug, m_frames};
    _Unwind_Backtrace(
        [](_Unwind_Context* context, void* state) {
            auto& [info, frames, seen] = *static_cast<Walk*>(state);
            // The unwinder gives each frame's stack pointer, which is the top of the one inside it.
            const Address stackPointer = _Unwind_GetCFA(context);
            if (!frames.empty() && frames.back().top == 0) {
                frames.back().top = stackPointer;
            }
            int exact = 0;
            Address instruction = _Unwind_GetIPInfo(context, &exact);
            instruction -= exact != 0 ? 0 : 1;
            if (info.inProgram(instruction) && info.at(instruction).place.file != nullptr) {
                frames.push_back({&info.at(instruction), stackPointer,
                                  _Unwind_GetGR(context, frameRegister),
                                  _Unwind_GetGR(context, baseRegister), 0});
            }
            return ++seen < mostFrames ? _URC_NO_REASON : _URC_END_OF_STACK;
        },
        &walk);
}

std::vector<Place> CallStack::callers() const {
    std::vector<Place> places;
    for (const Frame& frame : m_frames | std::views::drop(1)) {
        places.push_back(frame.point->place);
    }
    return places;
}

std::optional<CallStack::Destructor> CallStack::destructor() const {
    Place caller;
    for (const Frame& frame : m_frames | std::views::reverse) {
        if (frame.point->function.starts_with('~')) {
            return Destructor{frame.point->function.substr(1), caller};
        }
        caller = frame.point->place;
    }
    return std::nullopt;
}

std::optional<Address> CallStack::evaluate(Expression expression, const Frame& frame) {
    const auto registerValue = [&frame](int number) -> std::optional<Address> {
        return number == frameRegister   ? frame.framePointer
               : number == stackRegister ? frame.stackPointer
               : number == baseRegister  ? std::optional(frame.basePointer)
                                         : std::nullopt;
    };
    std::optional<Address> value;
    for (const Dwarf_Op& operation : expression) {
        const int atom = operation.atom;
        if (atom == DW_OP_call_frame_cfa) {
            value = frame.top;
        } else if (atom >= DW_OP_reg0 && atom <= DW_OP_reg31) {
            value = registerValue(atom - DW_OP_reg0);
        } else if (atom == DW_OP_fbreg) {
            value = evaluate(frame.point->frameBase, frame);
        } else if (atom >= DW_OP_breg0 && atom <= DW_OP_breg31) {
            value = registerValue(atom - DW_OP_breg0);
        } else if (atom == DW_OP_deref && value && *value >= frame.stackPointer &&
                   *value < frame.top) {
            value = *std::bit_cast<const Address*>(*value);
        } else if (atom != DW_OP_plus_uconst) {
            return std::nullopt;
        }
        if (!value) {
            return std::nullopt;
        }
        *value += operation.number; // 0 for the operations that have none
    }
    return value;
}

const DataType* CallStack::typeNow(const Declaration& declaration, const Frame& frame,
                                   DebugTypes& types) {
    const DataType* type = declaration.type;
    for (const Bound& bound : declaration.bounds | std::views::reverse) {
        std::optional<Address> length =
            bound.expression.empty() ? 0 : evaluate(bound.expression, frame);
        if (length && bound.indirect) {
            length = *length >= frame.stackPointer && *length < frame.top
                         ? std::optional(*std::bit_cast<const Address*>(*length))
                         : std::nullopt;
        }
        if (!length ||
            *length + bound.constant - 1 >= (frame.top - frame.stackPointer) / type->bytes) {
            return nullptr;
        }
        type = types.arrayOf(*type, *length + bound.constant);
    }
    return type;
}

std::vector<Variable> CallStack::variables(DebugInfo& debug) const {
    std::vector<Variable> found;
    for (const Declaration& global : debug.globals()) {
        found.push_back({&global, global.location[0].number + debug.bias(), global.type, 0, true});
    }
    std::size_t depth = 0;
    for (const Frame& frame : m_frames | std::views::reverse) {
        if (&frame == &m_frames.front() && !isMapped(frame.stackPointer)) {
            break; // it has overflowed the stack
        }
        for (const Declaration& local : frame.point->locals) {
            const std::optional<Address> address = evaluate(local.location, frame);
            const DataType* type = typeNow(local, frame, debug.types());
            // Parameters and returned objects lie in a caller's frame.
            if (address && type != nullptr && *address >= frame.stackPointer &&
                *address + type->bytes <= std::max(frame.top, m_frames.back().top)) {
                found.push_back({&local, *address, type, depth});
            }
        }
        ++depth;
    }
    return found;
}

} // namespace strideview::runtime
