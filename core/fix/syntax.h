#pragma once

#include "core/fix/syntax_kind.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace strideview {

struct SyntaxNode {
    SyntaxKind kind = SyntaxKind::Other;
    /// The whole file, and this node's bytes in it. All that a macro's body makes has the bytes of
    /// the macro's use.
    std::string_view source{};
    std::size_t begin = 0;
    std::size_t end = 0;
    std::uint32_t line = 0;
    std::uint32_t lastLine = 0;
    /// What is declared, named or called, or an operator.
    std::string name{};
    /// Where a declaration has its name.
    std::size_t nameBegin = 0;
    /// The type as it is written, and with its aliases resolved.
    std::string type{};
    std::string plainType{};
    /// What a pointer points to, or an array's innermost element. It is empty for other types.
    std::string element{};
    /// These are 0 where they are not known, as in a template.
    std::size_t bytes = 0;
    std::size_t elementBytes = 0;
    /// Only a whole number that is constant has one.
    std::optional<std::int64_t> value{};
    bool initialised = false;
    const SyntaxNode* parent = nullptr;
    const SyntaxNode* declaration = nullptr;
    std::vector<const SyntaxNode*> children{};
};

/// Refers to a node of a SyntaxTree, or to none. Every question can be asked of none, and has an
/// empty answer, so that a rule can follow a path and check only its end.
class Syntax {
public:
    using Test = std::function<bool(Syntax)>;

    Syntax() = default;
    explicit Syntax(const SyntaxNode* node) : m_node(node) {}

    explicit operator bool() const { return m_node != nullptr; }
    bool operator==(const Syntax&) const = default;
    const SyntaxNode* operator->() const;

    [[nodiscard]] bool is(SyntaxKind kind) const {
        return m_node != nullptr && m_node->kind == kind;
    }
    /// The pattern is a regular expression for the whole name.
    [[nodiscard]] bool is(SyntaxKind kind, const char* pattern) const;
    [[nodiscard]] bool isAssignment() const;
    [[nodiscard]] bool isArray() const;
    /// Whether its elements are pointers or vectors, and so rows of their own.
    [[nodiscard]] bool isTable() const;
    /// Whether it is in the file as it seems, and not made by a macro's body.
    [[nodiscard]] bool isWritten() const;
    /// Whether a declaration has this word, such as `__shared__`, before its name.
    [[nodiscard]] bool isDeclared(const char* pattern) const;

    [[nodiscard]] std::string text() const;
    /// The text, in brackets if it could not stand beside a `*` or before a `[` without them.
    [[nodiscard]] std::string factorText() const;

    [[nodiscard]] Syntax parent() const { return Syntax((*this)->parent); }
    [[nodiscard]] Syntax declaration() const { return Syntax((*this)->declaration); }
    [[nodiscard]] std::vector<Syntax> children() const;
    [[nodiscard]] Syntax operator[](std::size_t index) const;
    [[nodiscard]] Syntax last() const;
    /// These two are for a Call, a Launch or a Construction.
    [[nodiscard]] std::vector<Syntax> arguments() const;
    [[nodiscard]] Syntax argument(std::size_t index) const;
    [[nodiscard]] std::vector<Syntax> parameters() const;
    /// The grid, the block, the shared bytes or the stream of a Launch.
    [[nodiscard]] Syntax configuration(std::size_t index) const {
        return (*this)[1].argument(index);
    }
    [[nodiscard]] Syntax initialiser() const { return (*this)->initialised ? last() : Syntax(); }
    /// The first bound of an array Variable.
    [[nodiscard]] Syntax bound() const;

    /// The expression without the brackets and casts round it.
    [[nodiscard]] Syntax bare() const;
    /// The variable from which an address or an element is reached: `a` in `&a[i].x + 1`.
    [[nodiscard]] Syntax root() const;
    /// The nearest written one among its ancestors.
    [[nodiscard]] Syntax enclosing(SyntaxKind kind) const;
    /// The innermost written statement that it is part of.
    [[nodiscard]] Syntax statement() const;
    /// The statement round it that stands directly in `block`.
    [[nodiscard]] Syntax statementIn(Syntax block) const;
    [[nodiscard]] bool contains(Syntax other) const;
    [[nodiscard]] bool coversLine(std::uint32_t line) const;

    /// These search it and all that it holds, in the order of the source.
    [[nodiscard]] std::vector<Syntax> all(const Test& test) const;
    [[nodiscard]] std::vector<Syntax> all(SyntaxKind kind, const char* pattern = ".*") const;
    [[nodiscard]] Syntax first(const Test& test) const;
    [[nodiscard]] Syntax first(SyntaxKind kind, const char* pattern = ".*") const;
    /// The Names that refer to this declaration.
    [[nodiscard]] std::vector<Syntax> usesOf(Syntax variable) const;

private:
    const SyntaxNode* m_node = nullptr;
};

/// Whether a regular expression matches the whole text.
bool matchesWhole(const std::string& text, const char* pattern);
/// Whether two pieces of code differ in spacing at most.
bool sameCode(const std::string& one, const std::string& other);
/// The innermost written block that holds both.
Syntax commonBlockOf(Syntax one, Syntax other);

} // namespace strideview
