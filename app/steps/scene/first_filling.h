#pragma once

#include "app/steps/scene/forms.h"

namespace strideview {

/// What a table or a pointer variable pointed to when it was first filled. Rows are drawn with the
/// table that held them first, so that no later copy or swap moves one into another matrix.
struct FirstFilling {
    /// For each cell, the byte that it pointed to, or noBlock. Empty if none ever pointed anywhere.
    std::vector<BytePlace> targets;
    /// When the last of them was stored. It only serves to put fillings in order.
    std::size_t completed = 0;
};

/// The first filling of an array of pointers ends when one of them is replaced. The fields of a
/// struct are taken one by one. Host addresses in device memory do not count, because a deep copy
/// leaves them there until it has put device addresses in their place.
FirstFilling firstFillingOf(const Trace& trace, const Forms& forms, BlockId block);

} // namespace strideview
