#pragma once

#include "core/fix/memory_calls.h"
#include "core/trace/trace.h"

namespace strideview {

/// What is known about one finding: the program's syntax, joined to the numbers of its run.
class Evidence {
public:
    Evidence(Syntax file, const Trace& trace, const StepFinding& found);

    [[nodiscard]] Syntax file() const { return m_file; }
    [[nodiscard]] const Trace& trace() const { return m_trace; }
    [[nodiscard]] const Finding& finding() const { return m_found.finding; }
    [[nodiscard]] std::size_t stepNumber() const { return m_found.step; }
    [[nodiscard]] const Step& step() const { return m_step; }
    [[nodiscard]] std::uint32_t line() const { return finding().place.line; }
    /// The finding's line, its related lines, and that of its step.
    [[nodiscard]] const std::vector<std::uint32_t>& lines() const { return m_lines; }
    /// The line of a step, or 0 if that is in another file.
    [[nodiscard]] std::uint32_t lineOfStep(std::size_t step) const;
    [[nodiscard]] const std::vector<AllocationSite>& allocations() const { return m_allocations; }
    [[nodiscard]] const std::vector<CopySite>& copies() const { return m_copies; }

    /// The nodes that pass the test, of the simple statement or the head that is on a line.
    [[nodiscard]] std::vector<Syntax> on(std::uint32_t line, const Syntax::Test& test) const;
    [[nodiscard]] Syntax firstOn(std::uint32_t line, const Syntax::Test& test) const;
    [[nodiscard]] Syntax statementOn(std::uint32_t line) const;
    [[nodiscard]] Syntax functionOn(std::uint32_t line) const;
    [[nodiscard]] CopySite copyOn(std::uint32_t line) const;
    /// The launch of the finding's step or, if that is none, one on a related line.
    [[nodiscard]] Syntax launch() const;
    /// The definition of what a Call or a Launch calls.
    [[nodiscard]] Syntax calleeOf(Syntax call) const;

    /// What a parameter has been given, by the call that leads to the finding or by the only one.
    [[nodiscard]] Syntax argumentFor(Syntax parameter) const;
    /// What a name stands for: the initialiser of a variable that never changes, or the argument
    /// that a parameter has got in this run. It is none for any other expression.
    [[nodiscard]] Syntax definitionOf(Syntax expression) const;
    /// The end of that chain of definitions, which may be the expression itself.
    [[nodiscard]] Syntax originOf(Syntax expression) const;
    /// Searches an expression and, in turn, the definitions of its names.
    [[nodiscard]] std::vector<Syntax> behind(Syntax expression, const Syntax::Test& test) const;
    [[nodiscard]] std::optional<std::int64_t> valueOf(Syntax expression) const;
    /// The factors of a product. A name is opened if it stands for a product or a sizeof.
    [[nodiscard]] std::vector<Syntax> factorsOf(Syntax expression) const;
    /// Whether its value differs from thread to thread, or from block to block.
    [[nodiscard]] bool dependsOn(Syntax expression, const char* builtInPattern) const;

    /// The allocation that the finding is about, or null.
    [[nodiscard]] const Block* block() const;
    [[nodiscard]] const Block* blockOf(BlockId id) const;
    /// These give an empty name and 0 where the type is not known.
    [[nodiscard]] std::string elementOf(const Block* block) const;
    [[nodiscard]] std::size_t elementBytesOf(const Block* block) const;
    [[nodiscard]] AllocationSite siteOf(const Block* block) const;
    [[nodiscard]] AllocationSite siteOf(Syntax pointer) const;
    /// The arrays that the source copies to or from the array with this code.
    [[nodiscard]] std::vector<Syntax> twinsOf(const std::string& array) const;
    /// Whether a step before the finding's has put values into it.
    [[nodiscard]] bool wasWritten(BlockId id) const;

private:
    Syntax m_file;
    const Trace& m_trace;
    const StepFinding& m_found;
    Step m_step;
    std::vector<std::uint32_t> m_lines;
    std::vector<AllocationSite> m_allocations;
    std::vector<CopySite> m_copies;
};

} // namespace strideview
