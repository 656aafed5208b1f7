#pragma once

#include "app/steps/scene/forms.h"

namespace strideview {

/// The address in the eight bytes at `offset`.
Address addressIn(const Contents& contents, std::size_t offset = 0);

/// The byte that `address` is at a step, in a block that may be freed; noBlock if none. Failing
/// that, it is in a block that the trace meets later: a program's blocks can be older than their
/// first step.
BytePlace placeAt(const Trace& trace, Address address, std::size_t step);

/// For each cell of a block, the byte that it points to, or noBlock. It is read at the last step
/// at which it led anywhere, so a pointer that is cleared in the end still has its target. Empty
/// if it never did, or has too many cells.
std::vector<BytePlace> targetsOf(const Trace& trace, const Forms& forms, BlockId block);

} // namespace strideview
