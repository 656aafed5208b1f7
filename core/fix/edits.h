#pragma once

#include "core/fix/syntax.h"

// The changes to a source of which a fix is made. They follow the file's own indentation.

namespace strideview {

struct TextEdit {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;

    bool operator==(const TextEdit&) const = default;
};

using Edits = std::vector<TextEdit>;
/// New lines of code. Each tab at the start of one indents it by a step.
using CodeLines = std::vector<std::string>;

Edits operator+(Edits edits, const Edits& more);

// Each of these gives no edit for a node that is none.

Edits replacing(Syntax node, const std::string& text);
Edits swapping(Syntax one, Syntax other);
/// These add braces if the statement is the only one of a branch or a loop.
Edits insertingBefore(Syntax statement, const CodeLines& lines);
Edits insertingAfter(Syntax statement, const CodeLines& lines);
Edits replacingStatement(Syntax statement, const CodeLines& lines);
/// At the end of a block, but before a `return` that ends it.
Edits insertingAtEnd(Syntax block, const CodeLines& lines);
Edits removing(Syntax statement);

/// The text with the edits made. There is none if two of them overlap.
std::optional<std::string> withEdits(std::string text, Edits edits);
/// A statement as one line with its semicolon, and with these edits within it.
std::string statementText(Syntax statement, Edits edits = {});
/// `wanted` or, if the file has that word already, `wanted` with a number.
std::string freshName(Syntax anyNode, const std::string& wanted);

} // namespace strideview
