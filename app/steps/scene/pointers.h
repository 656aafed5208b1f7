#pragma once

#include "app/steps/scene/forms.h"

namespace strideview {

/// The address in the eight bytes at `offset`.
Address addressIn(const Contents& contents, std::size_t offset = 0);

/// Returns the allocation and offset of `address` at a step, or noBlock. The allocation may have
/// been freed. It may also be one that enters the trace at a later step, because a program's
/// variables enter it only when a call first sees them.
BytePlace placeAt(const Trace& trace, Address address, std::size_t step);

/// Returns for each cell of an allocation the byte that it points to, or noBlock. The cells are
/// read at the last step at which any of them pointed somewhere, so a pointer that is cleared in
/// the end still has its target. The result is empty if none ever did, or if there are too many
/// cells.
std::vector<BytePlace> targetsOf(const Trace& trace, const Forms& forms, BlockId block);

} // namespace strideview
