#pragma once

#include "core/fix/edits.h"
#include "core/fix/evidence.h"

// Sizes in the program's own words, and the usual slips in writing one.

namespace strideview {

struct Pointee {
    /// As `sizeof` takes it. It is empty if nothing tells the type.
    std::string name;
    /// It is 0 if that is not known.
    std::size_t bytes = 0;

    [[nodiscard]] std::string sizeText() const { return "sizeof(" + name + ")"; }
};

/// What these pointers point to or, if they are all `void*`, what the allocation holds.
Pointee pointeeOf(const Evidence& evidence, const std::vector<Syntax>& pointers,
                  const Block* block = nullptr);

struct SizeVariant {
    std::string title;
    Edits edits;
    /// What the size comes to then, if that can be told.
    std::optional<std::size_t> bytes{};
};

/// What a size would be without each of the slips that it may have: a sizeof of the wrong type, one
/// too many or too few, or a factor too many. It is `bytes` as it stands.
std::vector<SizeVariant> sizeVariantsOf(const Evidence& evidence, Syntax size, std::size_t bytes,
                                        const Pointee& element);
bool hasSizeOf(const Evidence& evidence, Syntax size);

/// A size without one of its factors, as code.
std::string productWithout(const std::vector<Syntax>& factors, const Syntax::Test& dropped);
/// A size in bytes as a number of elements. It is empty if it is not written as one.
std::string countTextOf(const Evidence& evidence, Syntax size);
/// These two give an empty string for a site that is none.
std::string countTextOf(const Evidence& evidence, const AllocationSite& site);
std::string bytesTextOf(const AllocationSite& site, const Pointee& element);
/// The code in brackets, unless it is a name, a call or a product.
std::string asOperand(const std::string& code);

} // namespace strideview
