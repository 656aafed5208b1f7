#pragma once

#include "core/fix/syntax.h"
#include "core/program/program.h"

#include <deque>

namespace strideview {

/// Clang's syntax tree of one of a program's files, without those that it includes.
class SyntaxTree {
public:
    /// Parses the request's text, and runs nothing of it. Throws an Error if the tools fail.
    explicit SyntaxTree(const ProgramRequest& request, const Progress& progress = {});
    /// Does the same for any of the sources of the request's run.
    SyntaxTree(const ProgramRequest& request, const SourceFile& file, const Progress& progress);
    SyntaxTree(const SyntaxTree&) = delete;
    SyntaxTree& operator=(const SyntaxTree&) = delete;

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] const std::string& source() const { return m_source; }
    /// Its children are the file's declarations.
    [[nodiscard]] Syntax file() const { return Syntax(&m_nodes.front()); }

private:
    void read(const QByteArray& lines, std::uint32_t linesAbove);
    [[nodiscard]] std::size_t offsetOf(std::uint32_t line, std::size_t column) const;
    void settle(SyntaxNode& node) const;

    std::string m_name;
    std::string m_source;
    std::vector<std::size_t> m_lineStarts;
    std::deque<SyntaxNode> m_nodes;
};

} // namespace strideview
