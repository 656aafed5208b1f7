#pragma once

#include "core/fix/syntax.h"

// The places in a source that allocate, copy and free, with their arguments by meaning.

namespace strideview {

/// A call that allocates, a `new`, or the declaration of an array. What it lacks is none.
struct AllocationSite {
    Syntax node;
    /// The code that names the memory afterwards, and the variable that it starts from.
    std::string pointer{};
    Syntax variable{};
    /// In bytes. For a pitched allocation it is the width.
    Syntax size{};
    /// In elements, for `new[]`, calloc and an array.
    Syntax count{};
    Syntax pitch{};
    Syntax height{};

    explicit operator bool() const { return static_cast<bool>(node); }
};

/// A copy or a memset, of CUDA's or of the C library's. What it lacks is none.
struct CopySite {
    Syntax node;
    Syntax to{};
    Syntax from{};
    /// In bytes. For more than one dimension it is the width.
    Syntax size{};
    Syntax toPitch{};
    Syntax fromPitch{};
    Syntax height{};
    Syntax kind{};
    Syntax stream{};

    explicit operator bool() const { return static_cast<bool>(node); }
};

std::vector<AllocationSite> allocationSitesIn(Syntax file);
std::vector<CopySite> copySitesIn(Syntax file);
/// Whether it is a `delete`, or a call of `free` or of one of CUDA's kin of that.
bool isFree(Syntax node);
/// The pointer that such a node is given.
Syntax freedBy(Syntax node);

/// The array or variable whose start an address is: `v` for `v`, `&v`, `&v[0]` and `v.data()`.
Syntax arrayOf(Syntax address);
/// The right side of the last assignment to the same member that comes before `place`.
Syntax assignedBefore(const std::string& member, Syntax place);

} // namespace strideview
