#pragma once

#include "core/runtime/recorder/debug_info.h"

namespace strideview::runtime {

/// Whether this process has anything at the address.
bool isMapped(Address address);

/// A variable where it lies now.
struct Variable {
    const Declaration* declaration = nullptr;
    Address address = 0;
    const DataType* type = nullptr;
    /// Calls between main() and its function. A global has 0.
    std::size_t depth = 0;
    bool global = false;
};

/// The calls of the user's own functions that are under way.
class CallStack {
public:
    CallStack() = default;
    /// Unwinds the calling thread, also through a signal handler.
    explicit CallStack(DebugInfo& debug);

    /// Innermost.
    [[nodiscard]] Place place() const {
        return m_frames.empty() ? Place() : m_frames.front().point->place;
    }
    [[nodiscard]] std::string_view function() const {
        return m_frames.empty() ? "" : m_frames.front().point->function;
    }
    [[nodiscard]] std::vector<Place> callers() const;
    [[nodiscard]] std::size_t depth() const { return m_frames.size(); }

    /// A destructor that is under way, and the line at which its object ends.
    struct Destructor {
        std::string_view className;
        Place caller;
    };
    /// Returns the outermost one, if there is any.
    [[nodiscard]] std::optional<Destructor> destructor() const;

    /// The globals, then each frame's from the outermost.
    [[nodiscard]] std::vector<Variable> variables(DebugInfo& debug) const;

private:
    struct Frame {
        const CodePoint* point;
        Address stackPointer;
        Address framePointer;
        /// Clang finds locals through this where the frame has both a realignment and a VLA.
        Address basePointer;
        /// The stack pointer before the call that made the frame.
        Address top;
    };

    static std::optional<Address> evaluate(Expression expression, const Frame& frame);
    static const DataType* typeNow(const Declaration& declaration, const Frame& frame,
                                   DebugTypes& types);

    std::vector<Frame> m_frames;
};

} // namespace strideview::runtime
