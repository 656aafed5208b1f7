#pragma once

#include <cstdint>

namespace strideview {

/// The kinds of node in a syntax tree, with the children that each has. What the compiler adds
/// unseen, such as conversions, is left out.
enum class SyntaxKind : std::uint8_t {
    Other,
    /// Its parameters, and its body.
    Function,
    Record,
    Field,
    Parameter,
    /// The bounds of its type, and its initialiser if it has one.
    Variable,
    /// A statement that declares variables.
    Declaration,
    /// The statements between a pair of braces.
    Block,
    /// The condition, and one or two branches.
    If,
    /// The parts of its head, and its body.
    Loop,
    Return,
    /// What is called, and the arguments.
    Call,
    /// The kernel, a Call with the configuration, and the arguments.
    Launch,
    /// The arguments of a constructor.
    Construction,
    Name,
    /// The object, unless that is `this`.
    Member,
    /// The array and the index.
    Subscript,
    /// The name of these two is the operator. An assignment is a Binary too.
    Unary,
    Binary,
    Cast,
    Brackets,
    SizeOf,
    New,
    Delete,
};

} // namespace strideview
