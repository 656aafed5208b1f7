#pragma once

namespace strideview {

/// libmatio reads a variable's class into a null-terminated string of the stored size. Python's
/// writers store it without a terminator, so HDF5 would cut "double" to "doubl". This makes HDF5
/// copy such strings whole, for the rest of the process; libmatio's buffer has a spare zero.
void keepHdf5StringsWhole();

} // namespace strideview
