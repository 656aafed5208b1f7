#pragma once

#include "core/runtime/recorder/source_tokens.h"

namespace strideview::runtime {

struct Variable;

/// A number that the line of an allocation computes, such as M * K * sizeof(float).
struct SizeExpression {
    /// The part of its statement that comes before it.
    Tokens before{};
    /// The product that it is, or that it stands for.
    Tokens product{};
    /// The product's two or three factors that may be a shape, with the outermost first, or none.
    std::vector<std::size_t> axes{};
    /// Another factor, which may count the channels of an image, or 1.
    std::size_t channels = 1;

    /// The product as it is written.
    [[nodiscard]] std::string text() const;
};

/// Returns the numbers that the statements on this line compute, with the values that the variables
/// have now. They are read from the text, because the compiler folds most sizes into one constant.
/// It returns none unless one of them may be a shape.
std::vector<SizeExpression> sizesAt(SourceTokens& source, Place place,
                                    const std::vector<Variable>& variables);

/// Of the sizes on a line, returns the one that belongs to the allocation of this name if it is a
/// shape of that many elements, or else null.
const SizeExpression* sizeFor(std::span<const SizeExpression> sizes, std::string_view name,
                              std::size_t elements);

} // namespace strideview::runtime
