#pragma once

#include <QStringList>
#include <vector>

namespace strideview::pasted {

enum class PieceKind : std::uint8_t {
    Directive,
    Function,
    /// Anything else that belongs at file scope: a type, a prototype, a `__constant__` array.
    Definition,
    /// Declares variables, which it could do at file scope or in a function.
    Variables,
    /// It can stand only in a function.
    Statement,
    /// A closing brace that nothing has opened.
    StrayBrace,
};

/// Something that stands at the outermost level of a text.
struct Piece {
    PieceKind kind;
    /// With the comments and empty lines above it, and the comment that ends its last line.
    QString text;
    /// The same without comments and strings.
    QString code;
    /// The name of a function or prototype, or those of the variables.
    QStringList names{};
};

/// Cuts a text into pieces by its brackets and semicolons. It need not compile.
std::vector<Piece> outlineOf(const QString& text);

} // namespace strideview::pasted
